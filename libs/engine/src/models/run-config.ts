import type { InputGuardrail, OutputGuardrail, RunConfig as SdkRunConfig, RunContext } from '@openai/agents';
import type { Item } from '../sdk/items.js';
import type { ModelOverrides } from './models.js';

/** As the SDK's: ours for the main conversation, `asTool()`'s for a child run. */
export interface RunConfig
  extends ModelOverrides, Partial<Pick<SdkRunConfig, 'modelSettings' | 'callModelInputFilter' | 'handoffInputFilter'>> {
  runContext: RunContext;
  inputGuardrails?: InputGuardrail[];
  outputGuardrails?: OutputGuardrail[];
  maxTurns?: number | null;
  /** What a child run starts from. */
  input?: string | Item[];
}
