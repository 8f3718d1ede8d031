import { activeLessonsOf, LESSONS_SESSION } from '@app/protocol';
import type { SessionRow } from '@app/store';
import type { Host } from '../../runtime/callback-context.js';
import type { Capability } from '../../runtime/capability.js';
import { adoptLessons, bookOf, lessonsText } from './versions.js';

/** Read once per job, and not at all while learning is off. */
const lessonsSessions = new WeakMap<Host, Promise<SessionRow | null>>();

/** What reviewers have approved for an agent to be taught. */
export const lessons: Capability = {
  async instructionsFor(host, agent) {
    const { settings, store } = host.runtime;
    if (!settings.learning) return {};
    if (!lessonsSessions.has(host)) lessonsSessions.set(host, store.sessions.find(LESSONS_SESSION));
    const book = bookOf(await lessonsSessions.get(host), agent);
    return { text: lessonsText(activeLessonsOf(book)), version: book.active ?? undefined };
  },

  onApproved(draft, card, by) {
    if (card.kind === 'lesson') adoptLessons(draft, card, by);
  },
};
