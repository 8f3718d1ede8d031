import type { WorkflowInput } from '@app/protocol';

export interface PlanStep {
  title: string;
  /** The name of one of the agent's plan checks. */
  check: string | null;
  /** Null until it is done. */
  result: string | null;
}

export interface Plan {
  agent: string;
  goal: string;
  steps: PlanStep[];
  /** When its current step began. */
  movedAt: string;
  /** The run in which the agent gave it up. */
  stoppedIn: string | null;
}

/** How far a workflow has come. The results are in the ledger. */
export interface WorkflowProgress {
  /** One workflow at a time works on a thread. */
  thread: string;
  workflow: string;
  version: string;
  /** The agent that handed over, and gets the session back. */
  from: string | null;
  start: WorkflowInput;
  rounds: { callId: string; digest: string }[][];
}
