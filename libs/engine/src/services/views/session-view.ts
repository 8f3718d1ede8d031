import type { Session } from '@app/protocol';
import type { SessionRow } from '@app/store';
import type { View } from '../../base/access.js';

export function sessionView(row: SessionRow, view: View | undefined): Session {
  const { id, userId, agent, status, inputTokens, outputTokens, metadata, createdAt, updatedAt } = row;
  const origin = { metadata, entry: row.entry ?? null, input: row.input ?? {} };
  const standing = { agent, status, unread: Boolean(row.unreadSeq), usage: { inputTokens, outputTokens } };
  const shared = { id, userId, ...standing, ...origin, createdAt, updatedAt };
  return view === 'staff'
    ? { ...shared, userName: row.user.name, cost: row.cost, attention: row.attention, operator: row.operator }
    : shared;
}
