import { z } from 'zod';
import { type LessonVersions, lessonVersionsSchema, lessonChangeSchema, type Person } from '@app/protocol';
import type { ApprovalRow, Draft, SessionRow } from '@app/store';
import { resolveApproval } from '../../state/approvals.js';

/*
 * Lessons are the state of one session that no customer owns. So their approvals are ordinary ones, and a version becomes
 * active in the very commit that stores its last vote.
 */

const VERSIONS_KEPT = 20;

const stateSchema = z.object({ books: z.array(lessonVersionsSchema).default([]) });

export function allVersionsIn(session: SessionRow | null | undefined): LessonVersions[] {
  return stateSchema.parse(session?.state ?? {}).books;
}

export function versionsOf(session: SessionRow | null | undefined, agent: string): LessonVersions {
  return allVersionsIn(session).find((versioned) => versioned.agent === agent) ?? { agent, active: null, versions: [] };
}

/** They were measured against a version, or a proposal, that no longer stands. */
export function outdateApprovals(draft: Draft, agent: string): void {
  for (const approval of draft.approvals)
    if (approval.status === 'pending' && approval.agent === agent) resolveApproval(draft, approval, 'stale');
}

export function storeVersions(
  draft: Draft,
  versioned: LessonVersions,
  cause: 'approved' | 'rolled_back',
  by: Person,
  reason?: string,
): void {
  const others = allVersionsIn(draft.session).filter(({ agent }) => agent !== versioned.agent);
  draft.session.state = { books: [...others, versioned] };
  draft.emit('lessons.changed', { agent: versioned.agent, version: versioned.active, cause, by, reason });
  outdateApprovals(draft, versioned.agent);
}

export function adoptLessons(draft: Draft, approval: ApprovalRow, by: Person): void {
  const { agent, after } = lessonChangeSchema.parse(approval.arguments);
  const { active, versions } = versionsOf(draft.session, agent);
  const version = (versions.at(-1)?.version ?? 0) + 1;
  const adopted = { version, previous: active, lessons: after, approvalId: approval.id, at: draft.now };
  const kept = versions.filter((one) => one.version === active || one.version > version - VERSIONS_KEPT);
  approval.execution = { status: 'succeeded' };
  storeVersions(draft, { agent, active: version, versions: [...kept, adopted] }, 'approved', by);
}

/** As they are added to an agent's instructions. */
export function lessonsText(lessons: string[]): string | undefined {
  if (lessons.length === 0) return undefined;
  return ['Lessons from cases that people have reviewed:', ...lessons.map((lesson) => `- ${lesson}`)].join('\n');
}
