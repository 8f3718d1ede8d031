import type { Capability, CompiledConfig, Effects, Log } from '@app/engine';
import { advance, JobLease, newSession, Runtime, Superseded } from '@app/engine';
import type { JsonObject, User } from '@app/protocol';
import { MemoryStore } from './memory-store.js';

export const NOBODY: User = { id: 'customer', issuer: 'rehearsal', name: 'Customer', roles: [], claims: {} };

/** A failure here is one of the conversation's lines, and no news for an operator. */
const UNHEARD: Log = { info: () => undefined, warn: () => undefined, error: () => undefined };

export interface Origin {
  /** Default: the entry agent. */
  agent?: string;
  user?: Partial<User>;
  entry?: string;
  input?: JsonObject;
}

/** One new session, whose rows and notifications go nowhere. */
export function runtimeInMemory(
  compiled: CompiledConfig,
  origin: Origin,
  effects: Effects,
  log = UNHEARD,
): Runtime<MemoryStore> {
  const { user, entry, input, agent = compiled.graph.entryOf({ entry }).name } = origin;
  return new Runtime(compiled, {
    store: new MemoryStore(newSession({ ...NOBODY, ...user }, agent, { entry, input })),
    log,
    effects,
    outbox: { queue: () => undefined, deliver: async () => undefined },
    voters: { whyLapsed: async () => undefined },
  });
}

/** Does the session's job, as a worker would. */
export async function work(
  runtime: Runtime<MemoryStore>,
  capabilities: Capability[],
  lost: AbortSignal,
): Promise<void> {
  const { state } = runtime.store;
  const { id: sessionId, jobId } = state.session;
  const lease = new JobLease(runtime, capabilities, { id: jobId ?? '', data: { sessionId }, attempt: 0, lost }, state);
  await lease.callbacks
    .enclose(() => advance(lease, { isStopping: () => false, shouldLeave: async () => false }))
    .catch((error: unknown) => {
      if (!(error instanceof Superseded)) throw error;
    });
}
