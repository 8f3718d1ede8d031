import { type Attributes, SpanKind } from '@opentelemetry/api';
import type { SessionEvent } from '@app/protocol';
import type { SessionState } from '@app/store';

/** A span that has just ended, by the GenAI conventions. It holds no message, argument or output. */
export interface SpanPlan {
  name: string;
  /** The run whose trace it belongs to. */
  runId: string;
  isRoot?: boolean;
  kind?: SpanKind;
  startedAt: number;
  attributes: Attributes;
  error?: string;
}

/** A call or a child run can outlive its main run, and still belongs to that one's trace. */
function mainRunOf(state: SessionState, runId: string): string {
  const parentId = state.runs.find(({ id }) => id === runId)?.parentId;
  return parentId ? mainRunOf(state, parentId) : runId;
}

function runIdOf({ data, runId }: SessionEvent, state: SessionState): string | undefined {
  const own =
    'childRunId' in data
      ? data.childRunId
      : state.calls.find(({ id }) => 'callId' in data && id === data.callId)?.runId;
  return own ? mainRunOf(state, own) : runId;
}

export function planFor(
  event: SessionEvent,
  state: SessionState,
  providerOf: (agent: string) => string,
): SpanPlan | undefined {
  const { type, data, at } = event;
  const runId = runIdOf(event, state);
  if (!runId) return undefined;
  const operation = (name: string, subject: string, attributes: Attributes) => ({
    name: `${name} ${subject}`,
    runId,
    attributes: { 'gen_ai.operation.name': name, 'gen_ai.conversation.id': event.sessionId, ...attributes },
  });
  const usage = ({ inputTokens, outputTokens }: { inputTokens: number; outputTokens: number }): Attributes => ({
    'gen_ai.usage.input_tokens': inputTokens,
    'gen_ai.usage.output_tokens': outputTokens,
  });

  if (type === 'model.finished') {
    const attributes = {
      'gen_ai.provider.name': data.provider,
      'gen_ai.request.model': data.model,
      'gen_ai.agent.name': data.agent,
      ...usage(data),
    };
    const span = { ...operation('chat', data.model, attributes), kind: SpanKind.CLIENT };
    return { ...span, startedAt: Date.parse(at) - data.ms, error: data.failure && 'model_error' };
  }
  if (type === 'tool.finished') {
    const attributes = {
      'gen_ai.tool.name': data.tool,
      'gen_ai.tool.call.id': data.callId,
      'gen_ai.tool.type': 'function',
    };
    return {
      ...operation('execute_tool', data.tool, attributes),
      startedAt: Date.parse(at) - (data.ms ?? 0),
      error: data.outcome === 'ok' ? undefined : data.outcome,
    };
  }
  const approval = type === 'approval.resolved' ? state.approvals.find(({ id }) => id === data.approvalId) : undefined;
  if (approval && approval.kind !== 'sample') {
    const attributes = {
      'gen_ai.conversation.id': event.sessionId,
      'countersign.approval.id': approval.id,
      'countersign.approval.status': approval.status,
      'countersign.rule': approval.rule ?? undefined,
    };
    return {
      name: `approval ${approval.tool ?? approval.target ?? approval.kind}`,
      runId,
      startedAt: Date.parse(approval.createdAt),
      attributes,
    };
  }
  const run = ['run.completed', 'run.failed', 'run.cancelled'].includes(type)
    ? state.runs.find(({ id }) => id === runId)
    : undefined;
  if (!run) return undefined;
  const attributes = {
    'gen_ai.provider.name': providerOf(run.agent),
    'gen_ai.agent.name': run.agent,
    'countersign.run.id': run.id,
    ...usage(run.counters),
  };
  return {
    ...operation('invoke_agent', run.agent, attributes),
    isRoot: true,
    startedAt: Date.parse(run.createdAt),
    error: run.failure ?? undefined,
  };
}
