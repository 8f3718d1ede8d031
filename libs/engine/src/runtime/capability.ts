import type { Awaitable } from '@app/config';
import type { JsonObject, Person } from '@app/protocol';
import type { ApprovalRow, CallRow, Draft, RunRow, SessionState } from '@app/store';
import type { Callable } from '../agents/callable.js';
import type { BuiltInsOf } from '../agents/graph.js';
import type { Item } from '../sdk/items.js';
import type { Entry } from '../state/transcript.js';
import type { CallbackContext, AgentContext } from './callback-context.js';
import type { Served } from './effects.js';
import type { ResolvedCall } from './resolved-call.js';

/** The code of a capability's tool. Its calls pass the gate and the ledger like any other. */
export interface BuiltInTool {
  /** It changes nothing but the session's own rows, so it is no effect. */
  isLocal?: boolean;
  /** Missing from an agent that is used as a tool, which has `inner`. */
  serve?(resolved: ResolvedCall, args: JsonObject): Promise<Served>;
  inner?: {
    /** Why the agent may not start. */
    objection(state: SessionState, call: CallRow): string | undefined;
    /** What it is told ahead of its input. */
    notes(state: SessionState, call: CallRow): Item[];
    /** Makes the call's result from its answer. */
    finish(resolved: ResolvedCall, answer: string): Promise<Served>;
  };
}

/** What a customer's message brings to mind. */
export interface Reminder {
  /** They join the history ahead of the message. */
  notes: Item[];
  /** Stored once the message has been admitted. */
  change(draft: Draft, run: RunRow): void;
}

/** Adds tools and notes to an agent. The loop asks each capability in turn, and names none. */
export interface Capability {
  toolsFor?: BuiltInsOf;
  /** By name. */
  tools?: Record<string, BuiltInTool>;
  /** To follow the agent's own. `version` is kept with the run. */
  instructionsFor?(callbacks: CallbackContext, agent: string): Promise<{ text?: string; version?: number }>;
  /** For a message that no guardrail has blocked. `history` reads the conversation so far. */
  onMessage?(callbacks: CallbackContext, text: string, history: () => Promise<Entry[]>): Promise<Reminder | undefined>;
  /** What the main run's model should know, and `entries` do not say. */
  notesFor?(callbacks: CallbackContext, run: RunRow, entries: Entry[]): Awaitable<Item[]>;
  /** The history, less any notes that this agent may not see now. */
  inView?(agentContext: AgentContext, entries: Entry[]): Promise<Entry[]>;
  /** For an approval that is about no call, in the commit of its last vote. */
  onApproved?(draft: Draft, approval: ApprovalRow, by: Person): void;
  onCancel?(draft: Draft): void;
}

export function builtInOf(capabilities: Capability[], callable: Callable | undefined): BuiltInTool | undefined {
  if (callable?.kind !== 'tool' || !callable.isBuiltIn) return undefined;
  return capabilities.map(({ tools }) => tools?.[callable.name]).find(Boolean);
}
