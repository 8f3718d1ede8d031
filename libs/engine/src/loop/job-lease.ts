import { setTimeout as sleep } from 'node:timers/promises';
import { DatabaseUnavailable, type Delay, type Draft, type Job, type SessionState } from '@app/store';
import type { EnabledTools } from '../agents/graph.js';
import type { FileSource } from '../models/request-files.js';
import { withCharges } from '../runtime/budget.js';
import { CallbackContext } from '../runtime/callback-context.js';
import type { Capability } from '../runtime/capability.js';
import type { LoopRuntime } from '../runtime/runtime.js';
import { Transcript } from '../state/transcript.js';

const RECONNECT_PAUSE_MS = 500;
/** Longer than a managed database takes to fail over. */
const RECONNECT_FOR_MS = 15 * 60_000;

/** The session has no more use for this worker: another has it, or its work was called off. */
export class Superseded extends Error {
  override readonly name = 'Superseded';
}

/** One worker's hold on one session, for the length of a job. */
export class JobLease {
  readonly callbacks: CallbackContext;
  readonly transcript: Transcript;
  /** What each run's latest reply was offered, by run id. */
  readonly enabledTools = new Map<string, EnabledTools>();
  /** The agent whose `agent_start` hook has fired for each run, which a step that is put off must not fire again. */
  readonly announced = new Map<string, string>();
  /** The reply that each run's model step has got, which a step that is put off need not ask for again. */
  readonly replies = new Map<string, Delay['reply']>();
  wasCalledOff = false;
  private readonly files = new Map<string, Awaited<ReturnType<FileSource['read']>>>();
  private readonly aborters = new Map<string, AbortController>();
  private commits = 0;
  private lastCommit: Promise<unknown> = Promise.resolve();
  private clock = performance.now();

  constructor(
    readonly runtime: LoopRuntime,
    readonly capabilities: Capability[],
    readonly job: Job<'advance'>,
    /** As of this worker's latest commit. Others may have changed the session since. */
    public state: SessionState,
  ) {
    this.callbacks = new CallbackContext(runtime, () => this.state);
    this.transcript = new Transcript(runtime.store.journal);
    job.lost.addEventListener('abort', () => this.interrupt([...this.aborters.keys()]));
  }

  get isOver(): boolean {
    return this.state.session.jobId !== this.job.id || this.job.lost.aborted;
  }

  /** Only a model call asks for a file, and a job reads each once. */
  readonly readFile: FileSource['read'] = async (id) => {
    if (!this.files.has(id)) {
      const file = await this.runtime.store.files.read(this.state.session.id, id);
      this.files.set(
        id,
        file ? { dataUrl: `data:${file.type};base64,${file.bytes.toString('base64')}`, size: file.size } : undefined,
      );
    }
    return this.files.get(id);
  };

  /** By the id of a run, or of a call that reads. */
  aborterOf(id: string): AbortController {
    const aborter = this.aborters.get(id) ?? new AbortController();
    this.aborters.set(id, aborter);
    return aborter;
  }

  /** Ends the work on runs and reads that a person has stopped or cancelled. */
  callOff(ids: string[]): void {
    this.wasCalledOff = true;
    this.interrupt(ids);
  }

  private interrupt(ids: string[]): void {
    for (const id of ids) this.aborterOf(id).abort(new Interrupted());
  }

  /**
   * Stores a change along with the persisted context, what has been spent and the time taken. `change` must check
   * that what it acts on is still as the step found it. Rejects with `Superseded`, having stored nothing, if another
   * worker has the session.
   */
  commit(change: (draft: Draft) => void): Promise<void> {
    const store = (): Promise<void> => this.store(change);
    // After the one before, however that ended: its own caller has its error.
    const done = this.lastCommit.then(store, store);
    this.lastCommit = done;
    return done;
  }

  private async store(change: (draft: Draft) => void): Promise<void> {
    const { job, callbacks } = this;
    const charges = [...callbacks.charges];
    const persisted = callbacks.persisted();
    const started = performance.now();
    const fenced = (draft: Draft): void => {
      const { session } = draft;
      if (session.jobId !== job.id || session.epoch > job.attempt) throw new Superseded();
      const wentThroughUnanswered = session.epoch === job.attempt && session.epochCommits > this.commits;
      if (wentThroughUnanswered) return;
      Object.assign(session, { epoch: job.attempt, epochCommits: this.commits + 1, crashes: 0, state: persisted });
      for (const run of draft.runs)
        if (run.status === 'running') run.counters.activeMs += Math.round(started - this.clock);
      withCharges(draft, charges, change);
    };
    let outageMs = 0;
    for (;;) {
      try {
        const { state, draft } = await this.runtime.commit(this.state, fenced);
        this.state = state;
        this.transcript.add(draft.history);
        break;
      } catch (error) {
        // Worth waiting for: the change may hold the result of a write, which would otherwise go to a person.
        if (!(error instanceof DatabaseUnavailable) || outageMs > RECONNECT_FOR_MS || job.lost.aborted) throw error;
        await sleep(RECONNECT_PAUSE_MS);
        outageMs = performance.now() - started;
      }
    }
    this.commits += 1;
    // An outage is not the run's active time.
    this.clock = started + outageMs;
    callbacks.charges.splice(0, charges.length);
  }
}

/** The run was stopped from outside while a step was working on it. */
export class Interrupted extends Error {
  override readonly name = 'Interrupted';
}
