import type { CallRow } from '@app/store';
import type { Callable, CallableTool } from '../agents/callable.js';
import type { Offer } from '../agents/graph.js';
import type { Scope } from '../models/run-config.js';
import type { Host } from './callback-context.js';

/** A stored call, with what it refers to in today's config. */
export interface Subject {
  host: Host;
  scope: Scope;
  callable: Callable;
  call: CallRow;
}

export type ToolSubject = Subject & { callable: CallableTool };

/** Undefined when the call's agent, tool or handoff is gone or disabled. Without an offer, asks for a fresh one. */
export async function subjectOf(host: Host, call: CallRow, known?: Offer): Promise<Subject | undefined> {
  const { graph } = host.runtime;
  const agent = graph.agent(call.agent);
  if (!agent) return undefined;
  const scope = await host.scopeOf(call.thread);
  const offer = known ?? (await host.bounded('Listing the tools', () => graph.offer(agent, scope.runContext)));
  const callable = graph.find(call, offer.callables);
  return callable && { host, scope, callable, call };
}
