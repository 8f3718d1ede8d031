import type { JsonObject, NewMessage, User } from '@app/protocol';
import { type Draft, newId, type SessionRow } from '@app/store';

export function newSession(user: User, agent: string, metadata: JsonObject = {}): SessionRow {
  const now = new Date().toISOString();
  return {
    id: newId('ses'),
    userId: user.id,
    issuer: user.issuer,
    user,
    metadata,
    agent,
    status: 'idle',
    state: {},
    rejections: [],
    setups: [],
    plans: [],
    workflows: [],
    readUntrusted: false,
    hasCards: false,
    operator: null,
    attention: null,
    inputTokens: 0,
    outputTokens: 0,
    cost: 0,
    seq: 0,
    historyLength: 0,
    historyStart: 0,
    version: 0,
    jobId: null,
    epoch: 0,
    epochCommits: 0,
    crashes: 0,
    createdAt: now,
    updatedAt: now,
  };
}

/** The customer's. During a takeover it gets no answer. */
export function storeMessage(draft: Draft, id: string, { text, clientId }: NewMessage): void {
  const seq = draft.emit('message.user', { messageId: id, text, clientId });
  const status = draft.session.operator ? 'held' : 'queued';
  draft.messages.push({ id, sessionId: draft.session.id, seq, role: 'user', text, status, cleared: false });
}
