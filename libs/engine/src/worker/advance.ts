import { messageOf } from '@app/config';
import { DatabaseUnavailable } from '@app/store';
import { nextStep, type Step, stepsBeside } from '../state/next-step.js';
import { RunFailure } from '../state/runs.js';
import { allEnded } from './all-ended.js';
import { abandon, needsRecovery, recover } from './recover.js';
import { admitInput } from './steps/admit-input.js';
import { callModel } from './steps/call-model.js';
import { concludeReply } from './steps/conclude-reply.js';
import { gateCalls } from './steps/gate-calls.js';
import { resumeCall } from './steps/resume-call.js';
import { Interrupted, Superseded, type Turn } from './turn.js';

/**
 * The agent loop. It keeps no state of its own: each step is chosen from the session's rows and ends in a commit, so
 * any node can take the next one, now or next week. A session that waits for a person has no next step, and no job.
 */
export async function advance(turn: Turn, shouldPassOn: () => boolean): Promise<void> {
  if (needsRecovery(turn)) await recover(turn);
  while (!turn.isOver) {
    const step = nextStep(turn.state);
    // Without a job id, the commit queues a new job if there is work left.
    if (!step || shouldPassOn()) await turn.commit(({ session }) => void (session.jobId = null));
    else await takeAll(turn, stepsBeside(turn.state, step, turn.runtime.settings.limits.maxSteps));
  }
}

async function takeAll(turn: Turn, steps: Step[]): Promise<void> {
  await allEnded(steps.map((step) => take(turn, step).catch((error: unknown) => fail(turn, step, error))));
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
