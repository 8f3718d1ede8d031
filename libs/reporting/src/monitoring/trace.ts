import { type Item, THINKING_PARTS } from '@app/engine';
import { isObject, type JsonObject, type Run, type SessionEvent, type TraceStep } from '@app/protocol';
import type { ModelCallRow, RunRow, ViewPart } from '@app/store';

export function runView({ id, sessionId, agent, status, failure, lessons, counters, createdAt, endedAt }: RunRow): Run {
  const { steps: modelCalls, inputTokens, outputTokens, cost, activeMs } = counters;
  return {
    id,
    sessionId,
    agent,
    status,
    failure,
    lessons,
    modelCalls,
    inputTokens,
    outputTokens,
    cost,
    activeMs,
    createdAt,
    endedAt,
  };
}

function chatReasoningIn({ providerData = {} }: Item): unknown[] {
  const parts: unknown[] = [providerData[THINKING_PARTS] ?? []].flat().flatMap(({ thinking }) => thinking);
  return [providerData.reasoning_content, ...parts.filter(isObject).map(({ text }) => text)];
}

function reasoningIn(items: Item[]): string | null {
  const texts = items.flatMap((item): unknown[] =>
    item.type === 'reasoning'
      ? [...new Set([...item.content, ...(item.rawContent ?? [])].map(({ text }) => text))]
      : chatReasoningIn(item),
  );
  return texts.filter((text) => typeof text === 'string' && text !== '').join('\n') || null;
}

interface Sources {
  modelCalls: ModelCallRow[];
  itemsOf: (parts: ViewPart[]) => Item[];
  withSent: boolean;
}

function modelStep(
  { seq, at, data }: SessionEvent<'model.finished'>,
  { modelCalls, itemsOf, withSent }: Sources,
): TraceStep {
  const { setup, input = [], output = [] } = modelCalls.find((modelCall) => modelCall.seq === seq) ?? {};
  const received = itemsOf(output);
  const sent = withSent && setup ? { ...setup, input: itemsOf(input) as JsonObject[] } : undefined;
  return {
    type: 'model',
    seq,
    at,
    ...data,
    sent,
    received: received as JsonObject[],
    reasoning: reasoningIn(received),
  };
}

/** A run's events as steps. A tool's start and its end make one. */
export function stepsOf(events: SessionEvent[], sources: Sources): TraceStep[] {
  const steps: TraceStep[] = [];
  const started = new Map<string, Extract<TraceStep, { type: 'tool' }>>();
  for (const event of events) {
    const { seq, at } = event;
    const open = event.type === 'tool.finished' ? started.get(event.data.callId) : undefined;
    if (event.type === 'model.finished') steps.push(modelStep(event, sources));
    else if (event.type === 'call.gated') steps.push({ type: 'gate', seq, at, ...event.data });
    else if (event.type === 'tool.started') {
      const step = { type: 'tool' as const, seq, at, ...event.data, outcome: null, ms: null };
      started.set(step.callId, step);
      steps.push(step);
    } else if (open) Object.assign(open, { ms: Date.parse(at) - Date.parse(open.at) }, event.data);
    else steps.push({ type: 'event', seq, at, event: event.type, data: event.data });
  }
  return steps;
}
