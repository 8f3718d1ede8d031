import type { SessionEvent } from '@app/protocol';
import type { CardEntry, Conversation, Entry } from './conversation.js';
import { entriesAfter } from './entries.js';

const isCard = (entry: Entry): entry is CardEntry => entry.kind === 'card' && entry.cardKind !== 'sample';

const isOpen = (entry: Entry): boolean =>
  isCard(entry) ? entry.status === 'pending' : entry.kind === 'call' && entry.deferred !== undefined;

/** No event says that a run goes on. It does once its last card or deferred call has closed, or a card was approved. */
function resumes(
  { run, entries }: Conversation,
  { type, data }: SessionEvent<'approval.resolved' | 'tool.finished'>,
): boolean {
  if (run?.status !== 'waiting') return false;
  const own = entries.filter(({ seq }) => seq > run.seq);
  if (type === 'tool.finished') {
    const isOwn = own.some((entry) => entry.kind === 'call' && entry.callId === data.callId);
    // An unknown outcome is about to open a card.
    return isOwn && data.outcome !== 'unknown' && !own.some(isOpen);
  }
  if (!own.some((entry) => isCard(entry) && entry.approvalId === data.approvalId)) return false;
  return data.status === 'approved' || !own.some(isOpen);
}

function progressAfter(conversation: Conversation, event: SessionEvent): Partial<Conversation> {
  const { run, activeCalls } = conversation;
  const without = (id: string): Conversation['activeCalls'] => activeCalls.filter(({ callId }) => callId !== id);
  switch (event.type) {
    case 'run.started':
      return { run: { status: 'running', seq: event.seq } };
    case 'run.waiting':
      return { run: run && { seq: run.seq, status: 'waiting' }, draft: null, activeCalls: [] };
    case 'run.delayed':
      return { run: run && { ...run, isDelayed: true }, draft: null };
    case 'run.resumed':
      return { run: run && { seq: run.seq, status: run.status } };
    case 'run.completed':
    case 'run.failed':
    case 'run.cancelled':
      return { run: null, draft: null, activeCalls: [] };
    case 'approval.resolved':
      return run && resumes(conversation, event) ? { run: { ...run, status: 'running' } } : {};
    case 'message.assistant':
      return { draft: null, agent: conversation.agent ?? event.data.agent };
    case 'handoff':
      return { agent: event.data.to };
    case 'tool.started':
      // A call that waited for its server goes on with no decision to announce it.
      return {
        run: run && { ...run, status: 'running' },
        activeCalls: [...without(event.data.callId), { callId: event.data.callId, tool: event.data.tool }],
      };
    case 'tool.deferred':
      return { activeCalls: without(event.data.callId) };
    case 'tool.finished':
      return {
        run: run && resumes(conversation, event) ? { ...run, status: 'running' } : run,
        activeCalls: without(event.data.callId),
      };
    case 'session.taken_over':
      return { isTakenOver: true };
    case 'session.released':
      return { isTakenOver: false };
    default:
      return {};
  }
}

/** Events must come in order. One that was applied before is ignored; gaps in `seq` are normal in the customer view. */
export function applyEvent(conversation: Conversation, event: SessionEvent): Conversation {
  if (event.seq <= conversation.seq) return conversation;
  const next = { ...conversation, seq: event.seq, entries: entriesAfter(conversation.entries, event) };
  return { ...next, ...progressAfter(next, event) };
}
