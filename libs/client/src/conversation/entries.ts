import type { SessionEvent } from '@app/protocol';
import type { CallEntry, CardEntry, Entry } from './conversation.js';
import { withFailedCheck, withPlan } from './plans.js';

type Entries = readonly Entry[];
type CallEvent = SessionEvent<
  'tool.started' | 'tool.deferred' | 'tool.finished' | 'call.skipped' | 'call.waiting' | 'call.marked'
>;

const AFRESH: Partial<CallEntry> = { ending: undefined, waitsFor: undefined, deferred: undefined };

/** A call has one entry, however often it is attempted. */
function withCall(entries: Entries, { seq, at, data }: CallEvent, change: Partial<CallEntry>): Entries {
  const known = entries.findLast((entry): entry is CallEntry => entry.kind === 'call' && entry.callId === data.callId);
  if (!known) return [...entries, { kind: 'call', seq, at, callId: data.callId, tool: data.tool, ...change }];
  return entries.with(entries.lastIndexOf(known), { ...known, ...change });
}

function withCard(entries: Entries, approvalId: string, change: Partial<CardEntry>): Entries {
  return entries.map((entry) =>
    entry.kind === 'card' && entry.approvalId === approvalId ? { ...entry, ...change } : entry,
  );
}

function newEntry({ type, data, seq, at }: SessionEvent): Entry | undefined {
  switch (type) {
    case 'message.user':
      return { kind: 'message', role: 'user', seq, at, ...data };
    case 'message.assistant':
      return { kind: 'message', role: 'assistant', seq, at, ...data };
    case 'message.operator':
      return { kind: 'message', role: 'operator', seq, at, ...data };
    case 'handoff':
      return { kind: 'handoff', seq, at, from: data.from, to: data.to };
    case 'approval.requested': {
      const { approvalId, kind: cardKind } = data;
      return { kind: 'card', seq, at, approvalId, cardKind, status: 'pending', changedSeq: seq };
    }
    case 'signal.received':
      return { kind: 'signal', seq, at, ...data };
    case 'run.failed':
      return { kind: 'failure', seq, at, ...data };
    case 'run.cancelled':
      return { kind: 'notice', notice: 'stopped', seq, at, by: data.by };
    case 'session.needs_person':
      return { kind: 'notice', notice: 'needs_person', seq, at, reason: data.reason };
    case 'session.taken_over':
      return { kind: 'notice', notice: 'taken_over', seq, at, by: data.by };
    case 'session.released':
      return { kind: 'notice', notice: 'released', seq, at, by: data.by };
    default:
      return undefined;
  }
}

/** An event of a type that this client does not know changes nothing. */
export function entriesAfter(entries: Entries, event: SessionEvent): Entries {
  const { seq } = event;
  switch (event.type) {
    case 'tool.started':
      return withCall(entries, event, { ...AFRESH, arguments: event.data.arguments });
    case 'tool.deferred':
      return withCall(entries, event, { ...AFRESH, deferred: { expiresAt: event.data.expiresAt } });
    case 'call.waiting':
      return withCall(entries, event, { ...AFRESH, waitsFor: event.data.server });
    case 'tool.finished':
    case 'call.skipped':
    case 'call.marked': {
      const { outcome, output } = event.data;
      const { problem, shown } = event.type === 'tool.finished' ? event.data : {};
      return withCall(entries, event, { ...AFRESH, ending: { seq, outcome, output, shown, problem } });
    }
    case 'message.rated': {
      const { messageId, ...feedback } = event.data;
      return entries.map((entry) =>
        entry.kind === 'message' && entry.messageId === messageId ? { ...entry, feedback, ratedSeq: seq } : entry,
      );
    }
    case 'approval.edited':
      return withCard(entries, event.data.approvalId, { changedSeq: seq });
    case 'approval.resolved':
      return withCard(entries, event.data.approvalId, { changedSeq: seq, resolvedSeq: seq, status: event.data.status });
    case 'approval.executed':
      return withCard(entries, event.data.approvalId, { changedSeq: seq, outcome: event.data.outcome });
    case 'plan.updated':
      return withPlan(entries, event);
    case 'check.failed':
      return withFailedCheck(entries, event);
    default: {
      const entry = newEntry(event);
      return entry ? [...entries, entry] : entries;
    }
  }
}
