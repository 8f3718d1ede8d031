import type { LastMessage, Session } from '@app/protocol';
import { type LatestMessage, type SessionRow, type Store, waitOf } from '@app/store';
import type { View } from '../../base/access.js';

function customerView(row: SessionRow): Session {
  const { id, userId, agent, status, inputTokens, outputTokens, metadata, createdAt, updatedAt } = row;
  const origin = { metadata, entry: row.entry ?? null, input: row.input ?? {} };
  const standing = { agent, status, unread: Boolean(row.unreadSeq), usage: { inputTokens, outputTokens } };
  return { id, userId, ...standing, ...origin, createdAt, updatedAt };
}

function lastMessageView({ role, text, fileCount, at, status }: LatestMessage): LastMessage {
  const unanswered = role === 'user' && status !== 'blocked' && status !== 'withheld';
  return { role, text, fileCount, at, unanswered };
}

export async function sessionView(store: Store, row: SessionRow, view: View | undefined): Promise<Session> {
  if (view !== 'staff') return customerView(row);
  const { user, cost, attention, operator } = row;
  const [wait, last] = [waitOf(row), await store.sessions.latestMessageOf(row)];
  return {
    ...customerView(row),
    userName: user.name,
    cost,
    attention,
    operator,
    wait: wait && { since: wait.since, unread: wait.unreadSeq !== null },
    lastMessage: last ? lastMessageView(last) : null,
  };
}
