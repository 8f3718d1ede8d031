import { type EventData, type NewSignal, type Person, stringifyClean, type User } from '@app/protocol';
import { type Draft, type MessageRow, newId, type SessionRow } from '@app/store';

type Origin = Partial<Pick<SessionRow, 'metadata' | 'entry' | 'input' | 'clientKey'>>;

export function newSession(
  user: User,
  agent: string,
  { metadata = {}, entry, input, clientKey }: Origin = {},
): SessionRow {
  const now = new Date().toISOString();
  return {
    id: newId('ses'),
    userId: user.id,
    issuer: user.issuer,
    user,
    metadata,
    entry,
    input,
    clientKey,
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

/** During a takeover it gets no answer. */
function enqueue(draft: Draft, message: Pick<MessageRow, 'id' | 'seq' | 'role' | 'text' | 'files'>): void {
  const status = draft.session.operator ? 'held' : 'queued';
  draft.messages.push({ ...message, sessionId: draft.session.id, status, cleared: false });
}

export function storeMessage(
  draft: Draft,
  id: string,
  { text, clientId, files }: Omit<EventData<'message.user'>, 'messageId'>,
): void {
  const seq = draft.emit('message.user', { messageId: id, text, clientId, files });
  enqueue(draft, { id, seq, role: 'user', text, files });
}

export function storeSignal(draft: Draft, id: string, { name, data }: NewSignal, by: Person): void {
  const seq = draft.emit('signal.received', { name, data, by });
  enqueue(draft, { id, seq, role: 'signal', text: stringifyClean({ name, data }) });
}
