import { ConfigError, messageOf } from '@app/config';
import type { Runtime } from '@app/engine';
import type { EvalJob } from '@app/protocol';
import { type Consumer, firstIdAt, type Job } from '@app/store';
import type { Meter } from '../dry-runs/meter.js';
import { onTheBooks } from '../dry-runs/on-the-books.js';
import { learn } from '../learning/learn.js';
import { inBrief } from '../reports/brief.js';
import { casesFolderOf, evaluate } from '../trials/evaluate.js';
import { activeLessons, committedCases } from '../trials/deployed.js';
import { endedWith, type Reports } from './ended-with.js';
import { newEvalJob } from './new-eval-job.js';

const TRIALS = 3;
const LOOK_EVERY_MS = 60_000;
/** A node that starts within this long of the nightly time still does that night's round. */
const GRACE_MS = 3_600_000;
const DAY_MS = 86_400_000;

/** Runs the evals and the rounds of learning that are asked for, and asks for the nightly one. */
export class EvalJobWorker {
  private readonly consumer: Consumer;
  private readonly stopping = new AbortController();
  private readonly timer = setInterval(() => {
    this.looking = this.askIfDue();
  }, LOOK_EVERY_MS);
  private looking: Promise<void>;

  constructor(private readonly runtime: Runtime) {
    this.consumer = runtime.store.queue.consume('study', 2, (job) => this.work(job));
    this.looking = this.askIfDue();
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    this.stopping.abort(new Error('The server stopped. Start it again.'));
    await Promise.all([this.looking, this.consumer.stop()]);
  }

  /** A night's eval job has one id on every node, so only one of them stores it. */
  private async askIfDue(): Promise<void> {
    const { settings, store, log } = this.runtime;
    if (!settings.learning?.nightlyAt) return;
    const late = (Date.now() - Date.parse(`1970-01-01T${settings.learning.nightlyAt}Z`)) % DAY_MS;
    if (late > GRACE_MS) return;
    const due = Math.round((Date.now() - late) / 60_000) * 60_000;
    const id = firstIdAt('stu', due).padEnd('stu_'.length + 32, '0');
    await store.evalJobs
      .add({ ...newEvalJob('learning', null), id })
      .catch((error: unknown) => log.error({ err: error }, 'The nightly round could not be queued.'));
  }

  private async work({ data, attempt, lost }: Job<'study'>): Promise<void> {
    const { store, log } = this.runtime;
    const evalJob = await store.evalJobs.find(data.studyId);
    if (evalJob?.status !== 'running') return;
    try {
      // Starting over would spend its cap a second time.
      if (attempt > 0) throw new Error('It was cut off. Start it again.');
      const account = {
        purpose: evalJob.kind,
        evalJobId: evalJob.id,
        signal: AbortSignal.any([lost, this.stopping.signal]),
      };
      const reports = await onTheBooks(this.runtime, account, (meter) => this.conduct(evalJob, meter));
      await store.evalJobs.save({ ...evalJob, ...endedWith(reports) });
    } catch (error) {
      log.warn({ err: error, studyId: evalJob.id }, 'A study failed.');
      await store.evalJobs.save({ ...evalJob, status: 'failed', problem: messageOf(error) });
    }
  }

  private async conduct({ kind }: EvalJob, meter: Meter): Promise<Reports> {
    const { runtime } = this;
    const { settings, compiled } = runtime;
    if (kind === 'learning') {
      if (!settings.learning) throw new ConfigError('Learning is off. Set `learning` in the config.');
      return { learning: await learn(runtime, settings.learning, meter) };
    }
    const cases = await committedCases(settings);
    if (cases.length === 0)
      throw new ConfigError(`The server has no cases in ${casesFolderOf(settings)}. Deploy them with the config.`);
    const options = { trials: TRIALS, lessons: await activeLessons(runtime), meter };
    return { evaluation: inBrief(await evaluate(compiled, cases, options)) };
  }
}
