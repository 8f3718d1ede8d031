import type { Session } from '@app/protocol';
import type { Notice } from '../parts/notices.js';
import { wordsOf } from './session-words.js';

/** One for each need of a person, and one for each unread message of a customer whom this operator is talking to. */
export function noticesOfInbox(sessions: Session[]): Notice[] {
  return sessions.flatMap(({ id, userId, userName = userId, attention, wait, lastMessage }): Notice[] => {
    const place = { tag: id, href: `/sessions/${id}` };
    if (attention) return [{ ...place, key: id, title: `${userName} needs a person`, body: attention.reason }];
    if (!wait?.unread || lastMessage?.role !== 'user') return [];
    return [{ ...place, key: `${id} ${lastMessage.at}`, title: `${userName} has replied`, body: wordsOf(lastMessage) }];
  });
}
