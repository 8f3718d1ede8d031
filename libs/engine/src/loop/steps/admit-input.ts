import type { Draft, MessageRow, RunRow } from '@app/store';
import { causeOf, recordTrips, type Screening } from '../../gate/guardrails/screening.js';
import { screenChildInput, screenMessage } from '../../gate/guardrails/stages.js';
import { builtInOf, type Reminder } from '../../runtime/capability.js';
import { assistantItem, type Item, userItem } from '../../sdk/items.js';
import { openApproval } from '../../state/approvals.js';
import { appendItem, appendLateOutcomes, appendNotice, readyForModel } from '../../state/history.js';
import { customerItem, noticeItem } from '../../state/notice-items.js';
import { completeRun, failRun } from '../../state/runs.js';
import { callById, isMain, openRun } from '../../state/select.js';
import type { Entry } from '../../state/transcript.js';
import type { JobLease } from '../job-lease.js';
import { agentContextOf } from './agent-context.js';

function itemOf({ role, files }: MessageRow, text: string): Item {
  if (role === 'signal') return noticeItem({ type: 'signal', from: "the company's systems", ...JSON.parse(text) });
  if (role === 'operator') return noticeItem({ type: 'staff_said_to_customer', text });
  return role === 'user' ? customerItem(text, files ?? []) : assistantItem(text);
}

function admit(draft: Draft, run: RunRow, message: MessageRow, screening: Screening | undefined): void {
  recordTrips(draft, screening?.trips ?? [], { messageId: message.id });
  message.position = draft.session.historyLength;
  if (screening?.action === 'block') {
    Object.assign(message, { status: 'blocked', text: '' });
  } else if (screening?.action === 'review' && !message.cleared) {
    message.status = 'withheld';
    const withheld = { seam: 'input', text: screening.text, messageId: message.id } as const;
    openApproval(draft, 'content', { action: 'review', rule: null, why: causeOf(screening) }, { withheld });
  } else {
    appendItem(draft, run, 'input', itemOf(message, screening?.text ?? message.text));
    Object.assign(message, { status: 'admitted', text: '' });
    if (message.role === 'user')
      draft.session.rejections = draft.session.rejections.filter(({ seq }) => seq > message.seq);
  }
}

async function admitMessages(lease: JobLease, { id: runId, thread, messageId }: RunRow): Promise<void> {
  const runConfig = await lease.callbacks.runConfigOf(thread);
  const asked = lease.state.messages.find(({ id }) => id === messageId);
  const held = lease.state.messages.filter(({ status, seq }) => status === 'held' && (!asked || seq < asked.seq));
  const screenings = new Map<string, Screening | undefined>();
  for (const { id, role, text } of asked ? [...held, asked] : held) {
    screenings.set(id, role === 'user' ? await screenMessage(lease.callbacks, runConfig, text) : undefined);
  }
  const request = screenings.get(messageId ?? '');
  const history = (): Promise<Entry[]> => lease.transcript.entries(lease.state, thread);
  const reminders: Reminder[] = [];
  if (request?.text.trim() && request.action !== 'block')
    for (const capability of lease.capabilities) {
      const reminder = await capability.onMessage?.(lease.callbacks, request.text, history);
      if (reminder) reminders.push(reminder);
    }

  await lease.commit((draft) => {
    const run = openRun(draft, runId);
    if (!run) return;
    const messages = draft.messages.filter(({ id }) => screenings.has(id));
    const own = messages.find(({ id }) => id === messageId);
    for (const message of messages) if (message !== own) admit(draft, run, message, screenings.get(message.id));
    const screening = own && screenings.get(own.id);
    if (own && screening) {
      if (screening.action === 'pass') appendLateOutcomes(draft, run);
      if (screening.action === 'pass')
        for (const item of reminders.flatMap(({ notes }) => notes)) appendNotice(draft, item, 'record');
      admit(draft, run, own, screening);
      if (own.status === 'blocked') return failRun(draft, run, { code: 'guardrail', message: causeOf(screening) });
      if (own.status === 'withheld') return completeRun(draft, run);
    }
    for (const reminder of reminders) reminder.change(draft, run);
    readyForModel(draft, run);
  });
}

async function admitChildInput(lease: JobLease, child: RunRow): Promise<void> {
  const agentContext = await agentContextOf(lease, child);
  const { input = [] } = agentContext.runConfig;
  const screening = await screenChildInput(agentContext, input);
  await lease.commit((draft) => {
    const run = openRun(draft, child.id);
    if (!run) return;
    recordTrips(draft, screening.trips, { callId: run.thread });
    if (screening.action !== 'pass') return failRun(draft, run, { code: 'guardrail', message: causeOf(screening) });
    const parent = callById(draft, run.thread);
    const notes =
      parent && builtInOf(lease.capabilities, lease.runtime.graph.find(parent))?.inner?.notes(draft, parent);
    for (const item of notes ?? []) appendItem(draft, run, 'input', item);
    for (const item of typeof input === 'string' ? [userItem(input)] : input) appendItem(draft, run, 'input', item);
    readyForModel(draft, run);
  });
}

/** A run's first step: what it answers passes the input guardrails, and joins the history. */
export function admitInput(lease: JobLease, run: RunRow): Promise<void> {
  return isMain(run) ? admitMessages(lease, run) : admitChildInput(lease, run);
}
