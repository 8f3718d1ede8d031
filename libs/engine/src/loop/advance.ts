import { messageOf } from '@app/config';
import { DatabaseUnavailable, type Draft, type SessionState } from '@app/store';
import { ProviderOutage } from '../models/retry.js';
import { wakeWhatIsDue } from '../state/delays.js';
import { type LoopStep, nextStep, stepsBeside } from '../state/next-step.js';
import { queueAdvance } from '../state/normalise.js';
import { RunFailure } from '../state/runs.js';
import { allEnded } from './all-ended.js';
import { Interrupted, type JobLease, Superseded } from './job-lease.js';
import { abandon, needsRecovery, recover } from './recover.js';
import { admitInput } from './steps/admit-input.js';
import { callModel } from './steps/call-model.js';
import { concludeReply } from './steps/conclude-reply.js';
import { finishDeferred } from './steps/finish-deferred.js';
import { gateCalls } from './steps/gate-calls.js';
import { resumeCall } from './steps/resume-call.js';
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
export async function advance(lease: JobLease, node: Node): Promise<void> {
  for (let isFirst = true; !lease.isOver; isFirst = false) {
    const step = nextStep(lease.state);
    if (await node.shouldLeave(lease.state)) await lease.commit(leaveToAnother);
    else if (isFirst && needsRecovery(lease)) await recover(lease);
    else if (!step || node.isStopping()) await lease.commit(passOn);
    else await takeAll(lease, stepsBeside(lease.state, step, lease.runtime.settings.limits.maxSteps));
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

async function takeAll(lease: JobLease, steps: LoopStep[]): Promise<void> {
  const settle = (step: LoopStep): Promise<void> =>
    take(lease, step).then(
      () => endDelay(lease, step),
      (error: unknown) => fail(lease, step, error),
    );
  await allEnded(steps.map(settle));
}

function take(lease: JobLease, step: LoopStep): Promise<void> {
  switch (step.name) {
    case 'admit':
      return admitInput(lease, step.run);
    case 'model':
      return callModel(lease, step.run);
    case 'gate':
      return gateCalls(lease, step.call);
    case 'resume':
      return resumeCall(lease, step.call);
    case 'finish':
      return finishDeferred(lease, step.call);
    case 'conclude':
      return concludeReply(lease, step.run);
  }
}

/** A step that throws ends its run, and nothing more. */
async function fail(lease: JobLease, step: LoopStep, error: unknown): Promise<void> {
  if (error instanceof Superseded || error instanceof DatabaseUnavailable) throw error;
  if (lease.job.lost.aborted) throw new Superseded();
  if (error instanceof ProviderOutage) return waitOut(lease, step, error);
  const isExpected = error instanceof RunFailure || error instanceof Interrupted;
  if (!isExpected)
    lease.runtime.log.error(
      {
        err: error,
        sessionId: lease.state.session.id,
        runId: 'run' in step ? step.run.id : step.call.runId,
        step: step.name,
      },
      'A step failed.',
    );
  const failure = error instanceof RunFailure ? error : new RunFailure('internal', messageOf(error));
  await lease.commit((draft) => abandon(draft, step, failure));
}
