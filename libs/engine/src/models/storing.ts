import type { ModelRequest, ModelSettings } from '@openai/agents';
import type { CompiledConfig } from '../agents/compiled-config.js';

const storeIn = (settings?: ModelSettings): unknown => settings?.providerData?.store ?? settings?.store;

/**
 * For a request that no agent of the conversation makes: a summary, a judge, an inner agent. It can hold any agent's
 * words, so if the runner or any agent says `store: false`, so does it, unless it has a setting of its own.
 */
export function withSharedStore(
  request: ModelRequest,
  { settings, graph }: Pick<CompiledConfig, 'settings' | 'graph'>,
): ModelRequest {
  const all = [settings.runner, ...graph.agents.values()];
  const isForbidden = all.some(({ modelSettings }) => storeIn(modelSettings) === false);
  if (!isForbidden || storeIn(request.modelSettings) !== undefined) return request;
  return { ...request, modelSettings: { ...request.modelSettings, store: false } };
}
