import { z } from 'zod';
import { type LessonBook, lessonBookSchema, lessonChangeSchema, type Person } from '@app/protocol';
import type { ApprovalRow, Draft, SessionRow } from '@app/store';
import { resolveCard } from '../../state/cards.js';

/*
 * Lessons are the state of one session that no customer owns. So their cards are ordinary cards, and a version becomes
 * active in the very commit that stores its last vote.
 */

const VERSIONS_KEPT = 20;

const stateSchema = z.object({ books: z.array(lessonBookSchema).default([]) });

export function booksIn(session: SessionRow | null | undefined): LessonBook[] {
  return stateSchema.parse(session?.state ?? {}).books;
}

export function bookOf(session: SessionRow | null | undefined, agent: string): LessonBook {
  return booksIn(session).find((book) => book.agent === agent) ?? { agent, active: null, versions: [] };
}

/** They were measured against a version, or a proposal, that no longer stands. */
export function outdateCards(draft: Draft, agent: string): void {
  for (const card of draft.cards)
    if (card.status === 'pending' && card.agent === agent) resolveCard(draft, card, 'stale');
}

export function storeBook(draft: Draft, book: LessonBook, cause: 'approved' | 'rolled_back', by: Person): void {
  const others = booksIn(draft.session).filter(({ agent }) => agent !== book.agent);
  draft.session.state = { books: [...others, book] };
  draft.emit('lessons.changed', { agent: book.agent, version: book.active, cause, by });
  outdateCards(draft, book.agent);
}

export function adoptLessons(draft: Draft, card: ApprovalRow, by: Person): void {
  const { agent, after } = lessonChangeSchema.parse(card.arguments);
  const { active, versions } = bookOf(draft.session, agent);
  const version = (versions.at(-1)?.version ?? 0) + 1;
  const adopted = { version, previous: active, lessons: after, approvalId: card.id, at: draft.now };
  const kept = versions.filter((one) => one.version === active || one.version > version - VERSIONS_KEPT);
  card.execution = { status: 'succeeded' };
  storeBook(draft, { agent, active: version, versions: [...kept, adopted] }, 'approved', by);
}

/** As they are added to an agent's instructions. */
export function lessonsText(lessons: string[]): string | undefined {
  if (lessons.length === 0) return undefined;
  return ['Lessons from cases that people have reviewed:', ...lessons.map((lesson) => `- ${lesson}`)].join('\n');
}
