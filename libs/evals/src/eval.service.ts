import { ConfigError } from '@app/config';
import { requireRole, requireView, type Runtime } from '@app/engine';
import type { CaseFile, CaseSource, CaseSourceQuery, CommittedCase, Fork, NewFork, NewEvalJob } from '@app/protocol';
import type { Page, Snapshot, SnapshotQuery, EvalJob, EvalJobQuery, User } from '@app/protocol';
import { personOf, Refusal } from '@app/protocol';
import { caseFileOf } from './cases/files.js';
import { caseOf } from './cases/from-session.js';
import { onTheBooks } from './dry-runs/on-the-books.js';
import { type Archive, archiveOf, snapshotAt } from './dry-runs/snapshot.js';
import { runFork } from './forks/fork.js';
import { inBrief } from './reports/brief.js';
import { activeLessons, committedCases } from './trials/deployed.js';
import { endedWith } from './jobs/ended-with.js';
import { newEvalJob } from './jobs/new-eval-job.js';

/** Under the time for which the client, and common proxies, wait. */
const FORK_SECONDS = 55;

/** Forks, cases, evals and learning, all of which are for operators. */
export class EvalService {
  constructor(private readonly runtime: Runtime) {}

  async scene(user: User, sessionId: string, query: SnapshotQuery): Promise<Snapshot> {
    return (await snapshotAt(this.runtime.store, await this.archive(user, sessionId), query)).scene;
  }

  async fork(user: User, sessionId: string, changes: NewFork): Promise<Fork> {
    const snapshot = await this.scene(user, sessionId, {
      seq: changes.seq,
      fromMessage: changes.message !== undefined,
    });
    const signal = AbortSignal.timeout(FORK_SECONDS * 1000);
    const { runtime } = this;
    const lessons = await activeLessons(runtime);
    return onTheBooks(runtime, { purpose: 'fork', evalJobId: null, signal }, (meter) =>
      runFork(runtime.compiled, snapshot, changes, { lessons, meter }),
    ).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      throw new Refusal(
        'unavailable',
        `The fork took over ${FORK_SECONDS} s. \`countersign fork --config\` has no such limit.`,
      );
    });
  }

  sources(user: User, query: CaseSourceQuery): Promise<Page<CaseSource>> {
    requireRole(user, 'operator');
    return this.runtime.store.caseSources.list(query);
  }

  async caseFrom(user: User, sourceId: string): Promise<CaseFile> {
    requireRole(user, 'operator');
    const source = await this.runtime.store.caseSources.find(sourceId);
    if (!source) throw new Refusal('not_found', 'There is no such source.');
    return caseFileOf(await caseOf(this.runtime, await this.archive(user, source.sessionId), source));
  }

  async committed(user: User): Promise<Page<CommittedCase>> {
    requireRole(user, 'operator');
    const cases = await committedCases(this.runtime.settings).catch((error: unknown) => {
      throw error instanceof ConfigError ? new Refusal('conflict', error.message) : error;
    });
    return {
      items: cases.map(({ id, place = '', messages = [], expect = {} }) => ({ id, place, messages, expect })),
      nextCursor: null,
    };
  }

  async start(user: User, { kind, evaluation }: NewEvalJob): Promise<EvalJob> {
    requireRole(user, 'operator');
    if (kind === 'learning' && !this.runtime.settings.learning)
      throw new Refusal('conflict', 'Learning is off. Set `learning` in the config.');
    const evalJob = newEvalJob(kind, personOf(user));
    if (evaluation) Object.assign(evalJob, endedWith({ evaluation: inBrief(evaluation) }));
    if (!(await this.runtime.store.evalJobs.add(evalJob)))
      throw new Refusal('conflict', 'One is already running. Wait for it.');
    return evalJob;
  }

  jobs(user: User, query: EvalJobQuery): Promise<Page<EvalJob>> {
    requireRole(user, 'operator');
    return this.runtime.store.evalJobs.list(query);
  }

  async job(user: User, id: string): Promise<EvalJob> {
    requireRole(user, 'operator');
    const evalJob = await this.runtime.store.evalJobs.find(id);
    if (!evalJob) throw new Refusal('not_found', 'There is no such study.');
    return evalJob;
  }

  private async archive(user: User, sessionId: string): Promise<Archive> {
    const { store } = this.runtime;
    const [session] = requireView(user, await store.sessions.find(sessionId));
    requireRole(user, 'operator');
    return archiveOf(store, session);
  }
}
