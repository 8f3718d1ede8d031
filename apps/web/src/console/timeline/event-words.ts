import {
  asLabel,
  type EventData,
  type EventType,
  inWords,
  type SessionEvent,
  STATUSES,
  type TraceStep,
  VERBS,
} from '@app/protocol';
import { asCount, asMoment, counted } from '../parts/figures.js';

const PLAIN: Partial<Record<EventType, string>> = {
  'run.waiting': 'The run paused',
  'run.delayed': 'The run began to wait for the model’s provider',
  'run.resumed': 'The model’s provider answered again',
  'approval.requested': 'A card opened',
  'approval.executed': 'The card’s call ended',
};

const WORKFLOW_ENDINGS: Record<EventData<'workflow.ended'>['status'], string> = {
  done: 'finished',
  refused: 'ended: a step was refused',
  handed_off: 'ended with a handoff',
  stopped: 'was stopped',
};

/** A trace carries each event's data as it was stored. */
export function eventOf(step: Extract<TraceStep, { type: 'event' }>): SessionEvent {
  return { ...step, type: step.event } as unknown as SessionEvent;
}

function progressOf({ agent, status, steps }: EventData<'plan.updated'>): string {
  const done = steps.filter((step) => step.status === 'done').length;
  const standing = { active: 'has', done: 'is complete, with', stopped: 'was stopped, with' }[status];
  return `${agent}’s plan ${standing} ${done} of ${steps.length} done`;
}

/** What happened, and who did it. */
export function sentenceOf({ type, data }: SessionEvent): string {
  switch (type) {
    case 'message.user':
      return data.files?.length ? `The customer sent ${counted(data.files.length, 'file')}` : 'The customer wrote';
    case 'message.assistant':
      if (data.stopped) return `${data.agent} was stopped while answering`;
      return `${data.agent} answered${data.sources?.length ? `, citing ${counted(data.sources.length, 'source')}` : ''}`;
    case 'tool.deferred':
      return `${data.tool} began to wait for its result, until ${asMoment(data.expiresAt)}`;
    case 'handoff':
      return `${data.from} handed off to ${data.to}`;
    case 'approval.voted':
      return `${data.by.name} ${VERBS[data.decision]}`;
    case 'approval.advised':
      return data.advice
        ? `A model advised: ${data.advice.verdict}`
        : 'The advisor was paid for, and gave no advice in time';
    case 'call.answered_late':
      return `A result came for ${data.tool} after it was cut off`;
    case 'approval.vote_dropped':
      return data.why;
    case 'approval.resolved':
      return `The card closed: ${STATUSES[data.status][0].toLowerCase()}`;
    case 'call.waiting':
      return `${data.tool} began to wait for the MCP server “${data.server}”`;
    case 'run.failed':
      return `The run failed: ${inWords(data.code)}`;
    case 'check.failed':
      return `The check “${data.check}” failed`;
    case 'memory.compacted':
      return `The history was ${data.summary ? 'summarised' : 'trimmed'}, from ${asCount(data.tokensBefore)} to ${asCount(data.tokensAfter)} tokens`;
    case 'memory.recalled':
      return data.memoryIds.length === 1 ? '1 memory was recalled' : `${data.memoryIds.length} memories were recalled`;
    case 'plan.updated':
      return progressOf(data);
    case 'workflow.started':
      return `The workflow ${data.workflow} started`;
    case 'workflow.ended':
      return `The workflow ${data.workflow} ${WORKFLOW_ENDINGS[data.status]}`;
    default:
      return PLAIN[type] ?? asLabel(type.replace('.', ' '));
  }
}

/** What its opened step lists. */
export function factsOf({ type, data }: SessionEvent): object {
  switch (type) {
    case 'memory.compacted':
      return {
        why: data.cause === 'budget' ? 'The history passed its budget.' : 'The provider found the context too long.',
        toolOutputsCutShort: data.trimmed,
        summary: data.summary,
      };
    case 'plan.updated':
      return {
        goal: data.goal,
        ...(data.note && { [data.status === 'stopped' ? 'why' : 'result']: data.note }),
        steps: data.steps.map(({ title, status }) => (status === 'done' ? `${title} (done)` : title)),
      };
    default:
      return data;
  }
}
