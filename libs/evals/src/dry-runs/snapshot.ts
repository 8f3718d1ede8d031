import { isBriefing, isSameJson, Transcript } from '@app/engine';
import type { CallLine, JsonObject, SessionEvent, Snapshot, SnapshotQuery } from '@app/protocol';
import { allItems, Refusal } from '@app/protocol';
import { type CallRow, MAIN_THREAD, type RunRow, type SessionRow, type Store } from '@app/store';
import { linesOf, type Placed, wordsOf } from './lines.js';

const EVENTS_AT_ONCE = 5000;

/** A stored session, read whole. */
export interface Archive {
  session: SessionRow;
  events: SessionEvent[];
  calls: CallRow[];
}

export async function archiveOf(store: Store, session: SessionRow): Promise<Archive> {
  const events: SessionEvent[] = [];
  while (events.length < session.seq) {
    const page = await store.events.after(session.id, events.at(-1)?.seq ?? 0, EVENTS_AT_ONCE);
    if (page.length === 0) break;
    events.push(...page);
  }
  const calls = await allItems((cursor) => store.calls.list({ sessionId: session.id, cursor, limit: 500 }));
  return { session, events, calls };
}

/** The event that an event goes back to: the gating of its call, or the answer that it rates. */
function originOf({ events }: Archive, event: SessionEvent): SessionEvent {
  const callId = 'callId' in event.data ? event.data.callId : undefined;
  const isOrigin = ({ type, data }: SessionEvent): boolean =>
    event.type === 'message.rated'
      ? type === 'message.assistant' && data.messageId === event.data.messageId
      : type === 'call.gated' && data.callId === callId;
  return events.find(isOrigin) ?? event;
}

/** Only the gate stores the context as it was, and nothing changes it between one call's end and the next gating. */
function stateAfter({ session, calls }: Archive, lines: Placed[], seq: number): JsonObject {
  const gated = new Map(calls.map(({ id, gated: seen }) => [id, seen?.input.state]));
  const next = lines.find((one) => one.seq > seq && gated.get(one.callId ?? ''));
  return gated.get(next?.callId ?? '') ?? session.state;
}

function withStates(archive: Archive): Placed[] {
  const lines = linesOf(archive.events, archive.calls);
  return lines.map((placed) => {
    const { line, seq, endSeq } = placed;
    if (line.type !== 'call' || !endSeq || Object.keys(archive.session.state).length === 0) return placed;
    const state = stateAfter(archive, lines, endSeq);
    return isSameJson(state, stateAfter(archive, lines, seq - 1)) ? placed : { ...placed, line: { ...line, state } };
  });
}

function agentAt({ session, events }: Archive, seq: number): string {
  const handoffs = events.filter((event) => event.type === 'handoff');
  return handoffs.findLast((event) => event.seq < seq)?.data.to ?? handoffs[0]?.data.from ?? session.agent;
}

function planAt({ events }: Archive, seq: number, agent: string): Snapshot['plan'] {
  const updates = events
    .filter((event) => event.type === 'plan.updated')
    .filter((event) => event.seq < seq && event.data.agent === agent);
  const plan = updates.at(-1)?.data;
  if (plan?.status !== 'active') return undefined;
  const resultOf = (title: string): string =>
    updates.find(({ data }) => data.steps.some((step) => step.title === title && step.status === 'done'))?.data.note ??
    '';
  const steps = plan.steps.map(({ title, status }) => ({ title, result: status === 'done' ? resultOf(title) : null }));
  return { agent, goal: plan.goal, steps };
}

/** Where a replay can start: at the run's message, or at one of the model calls of its main conversation. */
async function startOf(store: Store, run: RunRow, own: SessionEvent[], seq: number, fromMessage: boolean) {
  const modelCalls = await store.runs.modelCalls(
    run.sessionId,
    own.map((event) => event.seq),
  );
  const steps = modelCalls
    .filter(({ historyLength }) => historyLength !== null)
    .toSorted((one, other) => one.seq - other.seq);
  const asked = own.find((event) => event.type === 'message.user');
  const step = fromMessage ? undefined : steps.findLast((one) => one.seq <= seq);
  const message =
    asked && !step
      ? (await store.journal.load(run.sessionId, { messageId: asked.data.messageId }))?.messages.find(
          ({ id }) => id === run.messageId,
        )
      : undefined;
  if (asked && message?.position != null)
    return { seq: asked.seq, historyLength: message.position, messages: [wordsOf(asked.data)] };
  const first = step ?? steps[0];
  if (first?.historyLength == null) throw new Refusal('invalid', 'seq: no agent took a step there.', { field: 'seq' });
  return { seq: first.seq, historyLength: first.historyLength, messages: [] };
}

async function runOf(store: Store, event: SessionEvent): Promise<RunRow> {
  const { sessionId, type, data, runId = '' } = event;
  const run = await (type === 'message.user'
    ? store.runs.answering(sessionId, data.messageId)
    : store.runs.find(runId));
  if (!run) throw new Refusal('invalid', 'seq: that event is not part of a run.', { field: 'seq' });
  return run;
}

/** `index` is that of the event's own line in `original`, or -1. */
export async function snapshotAt(
  store: Store,
  archive: Archive,
  query: SnapshotQuery,
): Promise<{ scene: Snapshot; index: number }> {
  const { session, events } = archive;
  const named = events.find(({ seq }) => seq === query.seq);
  if (!named) throw new Refusal('invalid', 'seq: the session has no such event.', { field: 'seq' });
  const event = originOf(archive, named);
  const run = await runOf(store, event);
  const own = await store.events.ofRun(run);
  const { seq, historyLength, messages } = await startOf(store, run, own, event.seq, query.fromMessage ?? false);

  // A message can wait behind an earlier run, so the session is taken as its own run found it.
  const moment = Math.max(seq, own.find(({ type }) => type === 'run.started')?.seq ?? 0);
  const agent = agentAt(archive, moment);
  const state = { session: { id: session.id, historyStart: 0, historyLength }, runs: [] };
  const entries = await new Transcript(store.journal).entries(state, MAIN_THREAD);
  const lines = withStates(archive);
  const ownSeqs = new Set(own.map((one) => one.seq));
  const original = lines.filter((one) => one.seq >= seq && ownSeqs.has(one.seq));
  const elsewhere = lines
    .filter((one) => !original.includes(one))
    .toSorted((one, other) => Math.abs(one.seq - seq) - Math.abs(other.seq - seq))
    .flatMap(({ line }): CallLine[] => (line.type === 'call' ? [line] : []));
  const snapshot: Snapshot = {
    seq,
    agent,
    user: session.user,
    entry: session.entry ?? undefined,
    input: session.input ?? undefined,
    state: stateAfter(archive, lines, moment),
    plan: planAt(archive, moment, agent),
    history: entries.filter((entry) => !isBriefing(entry)).map(({ item }) => item as JsonObject),
    messages,
    original: original.map(({ line }) => line),
    elsewhere,
  };
  return { scene: snapshot, index: original.findIndex((one) => one.seq === event.seq) };
}
