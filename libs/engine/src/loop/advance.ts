import { messageOf } from '@app/config';
import { DatabaseUnavailable, type Draft, type SessionState } from '@app/store';
import { ProviderOutage } from '../models/retry.js';
import { wakeWhatIsDue } from '../state/delays.js';
import { nextStep, type Step, stepsBeside } from '../state/next-step.js';
import { queueAdvance } from '../state/normalise.js';
import { RunFailure } from '../state/runs.js';
import { allEnded } from './all-ended.js';
import { abandon, needsRecovery, recover } from './recover.js';
import { admitInput } from './steps/admit-input.js';
import { callModel } from './steps/call-model.js';
import { concludeReply } from './steps/conclude-reply.js';
import { gateCalls } from './steps/gate-calls.js';
import { resumeCall } from './steps/resume-call.js';
import { Interrupted, Superseded, type Turn } from './job-lease.js';
import { endDelay, waitOut } from './wait-out.js';

const LEAVE_MS = 100;

/** What the loop asks of the node that it runs on. */
export interface Node {
  isStopping(): boolean;
  /** Whether another node can do what this one would have to throw away. */
  shouldLeave(state: SessionState): Promise<boolean>;
}

/**
 * The agent loop. It keeps no state of its own: each step is chosen from the session's rows and ends in a commit, so
 * any node can take the next one, now or next week. A session that waits for a person has no next step, and no job.
 */
export async function advance(turn: Turn, node: Node): Promise<void> {
  for (let isFirst = true; !turn.isOver; isFirst = false) {
    const step = nextStep(turn.state);
    if (await node.shouldLeave(turn.state)) await turn.commit(leaveToAnother);
    else if (isFirst && needsRecovery(turn)) await recover(turn);
    else if (!step || node.isStopping()) await turn.commit(passOn);
    else await takeAll(turn, stepsBeside(turn.state, step, turn.runtime.settings.limits.maxSteps));
  }
}

/** Without a job id, the commit queues a new job if there is work left. */
function passOn(draft: Draft): void {
  wakeWhatIsDue(draft);
  draft.session.jobId = null;
}

/** A job with a start time wakes no node at once, so it goes to the next that looks, and this one just has. */
function leaveToAnother(draft: Draft): void {
  queueAdvance(draft, new Date(Date.parse(draft.now) + LEAVE_MS).toISOString());
}

async function takeAll(turn: Turn, steps: Step[]): Promise<void> {
  const settle = (step: Step): Promise<void> =>
    take(turn, step).then(
      () => endDelay(turn, step),
      (error: unknown) => fail(turn, step, error),
    );
  await allEnded(steps.map(settle));
}

function take(turn: Turn, step: Step): Promise<void> {
  switch (step.name) {
    case 'admit':
      return admitInput(turn, step.run);
    case 'model':
      return callModel(turn, step.run);
    case 'gate':
      return gateCalls(turn, step.call);
    case 'resume':
      return resumeCall(turn, step.call);
    case 'conclude':
      return concludeReply(turn, step.run);
  }
}

/** A step that throws ends its run, and nothing more. */
async function fail(turn: Turn, step: Step, error: unknown): Promise<void> {
  if (error instanceof Superseded || error instanceof DatabaseUnavailable) throw error;
  if (turn.job.lost.aborted) throw new Superseded();
  if (error instanceof ProviderOutage) return waitOut(turn, step, error);
  const isExpected = error instanceof RunFailure || error instanceof Interrupted;
  if (!isExpected)
    turn.runtime.log.error(
      {
        err: error,
        sessionId: turn.state.session.id,
        runId: 'run' in step ? step.run.id : step.call.runId,
        step: step.name,
      },
      'A step failed.',
    );
  const failure = error instanceof RunFailure ? error : new RunFailure('internal', messageOf(error));
  await turn.commit((draft) => abandon(draft, step, failure));
}
