import type { WorkingMemorySettings } from '@app/config';
import type { JsonObject } from '@app/protocol';
import type { RunRow } from '@app/store';
import type { AgentContext } from '../../runtime/callback-context.js';
import { noticeItem } from '../../state/notice-items.js';
import { RunFailure } from '../../state/runs.js';
import { openRun } from '../../state/select.js';
import { appendView, type Entry } from '../../state/transcript.js';
import { openCallItems } from '../compaction/open-calls.js';
import { type Room, shorten } from '../compaction/shorten.js';
import { summarise } from '../compaction/summarise.js';
import { sizeOf } from '../compaction/tokens.js';
import type { JobLease } from '../job-lease.js';
import { briefingFor } from './briefing.js';

/* Shares of the budget. Coming down by a third leaves room for many turns, and keeps requests within 1.5× of each other. */
const TARGET = 2 / 3;
const SUMMARY = 1 / 10;
const DECISIONS = 1 / 4;
const MAX_SUMMARY_TOKENS = 2000;

/** A compaction must save this share. That also bounds how often one step can be compacted and tried again. */
const LEAST_SAVING = 0.1;
const LEAST_TO_SUMMARISE = 200;

type Cause = 'budget' | 'context_too_long';

function roomFor(cause: Cause, size: number, { budget: allowed, keepTurns }: WorkingMemorySettings) {
  const isRefused = cause === 'context_too_long';
  const budget = isRefused ? Math.min(allowed, size * TARGET) : allowed;
  const room: Room = {
    target: budget * TARGET,
    ceiling: budget,
    summary: Math.ceil(Math.min(budget * SUMMARY, MAX_SUMMARY_TOKENS)),
    keepTurns: isRefused ? Math.min(keepTurns, 2) : keepTurns,
    mayTrimUnread: isRefused,
  };
  return { budget, room };
}

/** Stores a shorter view of the run's history, and says whether it did. The rows that it leaves out stay as they are. */
async function compact(lease: JobLease, run: RunRow, agentContext: AgentContext, cause: Cause): Promise<boolean> {
  const settings = lease.runtime.settings.memory.working;
  if (!settings) return false;
  const all = await lease.transcript.entries(lease.state, run.thread);
  // What a provider has compacted itself is opaque, and is all that it is sent of the time before.
  const opaque = all.findLastIndex(({ item }) => item.type === 'compaction');
  const entries = all.slice(opaque + 1);
  const tokensBefore = sizeOf(entries);
  if (cause === 'budget' && tokensBefore <= settings.budget) return false;

  const { budget, room } = roomFor(cause, tokensBefore, settings);
  const records = [
    ...(await openCallItems(lease.callbacks, run.thread, budget * DECISIONS)),
    ...(await briefingFor(lease, run, [])),
  ];
  const standing = records.map((item): Entry => ({
    item,
    kind: 'record',
    runId: null,
  }));
  const {
    dropped,
    kept: rest,
    trimmed,
  } = shorten(
    entries.filter(({ kind }) => kind !== 'record'),
    { ...room, target: room.target - sizeOf(standing) },
  );
  const isWorthSummary = sizeOf(dropped) >= Math.max(LEAST_TO_SUMMARISE, room.summary);
  const kept = isWorthSummary ? rest : [...new Set([...dropped, ...rest])];
  const atMost = sizeOf([...standing, ...kept]) + (isWorthSummary ? room.summary : 0);
  if (atMost > tokensBefore * (1 - LEAST_SAVING)) return false;

  const job = { maxTokens: room.summary, readTokens: Math.floor(budget), signal: lease.aborterOf(run.id).signal };
  const text = isWorthSummary
    ? await summarise(agentContext, { ...job, items: dropped.map(({ item }) => item) })
    : undefined;
  const summary: Entry[] = text ? [{ item: noticeItem({ type: 'summary', text }), kind: 'input', runId: null }] : [];
  const view = [...all.slice(Math.max(0, opaque), opaque + 1), ...summary, ...standing, ...kept];
  await lease.commit((draft) => {
    if (!openRun(draft, run.id)) return;
    // Copied rather than pointed at, so that a job never has to read further back than this.
    appendView(draft, run.thread, run.id, []);
    for (const { item, kind, runId } of view)
      draft.append({ thread: run.thread, runId, kind, content: item as JsonObject });
    draft.emit('memory.compacted', { cause, tokensBefore, tokensAfter: sizeOf(view), trimmed, summary: text });
  });
  return true;
}

/** The budget is ours and not the provider's, so a summary that cannot be made does not end the run. */
export function compactIfOverBudget(lease: JobLease, run: RunRow, agentContext: AgentContext): Promise<boolean> {
  return compact(lease, run, agentContext, 'budget').catch((error: unknown) => {
    if (!(error instanceof RunFailure) || error.code !== 'model_error') throw error;
    const { sessionId, id: runId } = run;
    lease.runtime.log.warn({ sessionId, runId }, 'The history could not be summarised, and is sent as it is.');
    return false;
  });
}

export function compactAfterRefusal(lease: JobLease, run: RunRow, agentContext: AgentContext): Promise<boolean> {
  return compact(lease, run, agentContext, 'context_too_long');
}
