import { activeLessonsOf, LESSONS_SESSION } from '@app/protocol';
import type { SessionRow } from '@app/store';
import type { CallbackContext } from '../../runtime/callback-context.js';
import type { Capability } from '../../runtime/capability.js';
import { adoptLessons, versionsOf, lessonsText } from './versions.js';

/** Read once per job, and not at all while learning is off. */
const lessonsSessions = new WeakMap<CallbackContext, Promise<SessionRow | null>>();

/** What reviewers have approved for an agent to be taught. */
export const lessons: Capability = {
  async instructionsFor(callbacks, agent) {
    const { settings, store } = callbacks.runtime;
    if (!settings.learning) return {};
    if (!lessonsSessions.has(callbacks)) lessonsSessions.set(callbacks, store.sessions.find(LESSONS_SESSION));
    const versioned = versionsOf(await lessonsSessions.get(callbacks), agent);
    return { text: lessonsText(activeLessonsOf(versioned)), version: versioned.active ?? undefined };
  },

  onApproved(draft, approval, by) {
    if (approval.kind === 'lesson') adoptLessons(draft, approval, by);
  },
};
