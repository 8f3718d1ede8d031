import {
  fullPage,
  LESSONS_SESSION,
  type LessonVersions,
  type LessonChange,
  lessonChangeSchema,
  type LessonScores,
  type Page,
  personOf,
  Refusal,
  type Rollback,
  type User,
} from '@app/protocol';
import type { SessionState } from '@app/store';
import { requireRole } from '../base/access.js';
import type { Runtime } from '../runtime/runtime.js';
import { newSession } from '../state/sessions.js';
import { openApproval } from '../state/approvals.js';
import { versionsOf, allVersionsIn, outdateApprovals, storeVersions } from '../features/lessons/versions.js';

const LEARNER: User = { id: 'learning', issuer: 'learning', name: 'Learning', roles: [], claims: {} };

const REJECTIONS_RECALLED = 10;

const percent = (share: number): string => `${Math.round(share * 100)}%`;

export class LessonService {
  constructor(private readonly runtime: Runtime) {}

  async books(): Promise<LessonVersions[]> {
    return allVersionsIn(await this.runtime.store.sessions.find(LESSONS_SESSION));
  }

  async list(user: User): Promise<Page<LessonVersions>> {
    requireRole(user, 'reviewer', 'operator');
    return { items: await this.books(), nextCursor: null };
  }

  /** The latest proposals for an agent that a reviewer turned down. */
  async rejected(agent: string): Promise<string[][]> {
    const query = { sessionId: LESSONS_SESSION, status: 'rejected', order: 'newest' } as const;
    const { items } = await fullPage({ limit: REJECTIONS_RECALLED }, (page) =>
      this.runtime.store.approvals.list({ viewer: LEARNER, scope: 'all' }, { ...query, ...page }),
    );
    return items
      .filter((approval) => approval.agent === agent)
      .map((approval) => lessonChangeSchema.parse(approval.arguments).after);
  }

  /** Opens an approval, and resolves with its id. Rejects if the agent's lessons have changed since they were measured. */
  async propose(change: LessonChange, scores: LessonScores): Promise<string> {
    const { agent, base } = change;
    const { roles, approvals } = this.runtime.settings.learning ?? {};
    const { cases, before, after } = scores.heldApart;
    const summary = `New lessons for ${agent}: ${percent(after)} of trials pass on ${cases} cases held apart, up from ${percent(before)}.`;
    const { result } = await this.runtime.commit(await this.state(), (draft) => {
      if (versionsOf(draft.session, agent).active !== base)
        throw new Refusal('conflict', `The lessons of ${agent} changed while new ones were being measured.`);
      outdateApprovals(draft, agent);
      const reviewContext = { agent, arguments: change, preview: { summary, facts: scores } };
      return openApproval(draft, 'lesson', { action: 'review', rule: null, roles, approvals }, reviewContext).id;
    });
    return result;
  }

  /** Returns to the version that the active one replaced, which a reviewer had approved, or to none. */
  async rollBack(user: User, agent: string, { version, reason }: Rollback): Promise<LessonVersions> {
    requireRole(user, 'reviewer', 'operator');
    const state = await this.runtime.store.journal.load(LESSONS_SESSION);
    if (!state || versionsOf(state.session, agent).versions.length === 0)
      throw new Refusal('not_found', 'That agent has no lessons.');
    const { draft: stored } = await this.runtime.commit(state, (draft) => {
      const versioned = versionsOf(draft.session, agent);
      if (versioned.active !== version) throw new Refusal('conflict', `Version ${version} is not the active one.`);
      const previous = versioned.versions.find((one) => one.version === version)?.previous;
      const active = versioned.versions.find((one) => one.version === previous)?.version ?? null;
      storeVersions(draft, { ...versioned, active }, 'rolled_back', personOf(user), reason);
    });
    return versionsOf(stored.session, agent);
  }

  /** Only one round of learning runs at a time, so nobody else can be creating it. */
  private async state(): Promise<SessionState> {
    const { store, graph } = this.runtime;
    const stored = await store.journal.load(LESSONS_SESSION);
    if (stored) return stored;
    const session = Object.assign(newSession(LEARNER, graph.entry.name), { id: LESSONS_SESSION });
    await store.journal.create(session);
    return { session, runs: [], calls: [], approvals: [], messages: [] };
  }
}
