import { assistantItem, callItem, type Item, plainTextOf, userItem } from '@app/engine';
import type { Call, CallLine, EventData, JsonObject, Line, SessionEvent } from '@app/protocol';
import { asText, parsedIfJson, parseExact, stringifyClean } from '@app/protocol';

export interface Placed {
  line: Line;
  /** Of its first event. */
  seq: number;
  callId?: string;
  /** Of the event that gave a call its outcome. */
  endSeq?: number;
}

/** A dry run has no files, so a message says where it had one. */
export function wordsOf({ text, files = [] }: EventData<'message.user'>): string {
  return [text, ...files.map(({ type }) => `[An attached file: ${type}]`)].filter(Boolean).join('\n');
}

/**
 * Events as a conversation, in which all that happened to a call is one line. Only the ledger has the arguments of a
 * call that never reached the policy.
 */
export function linesOf(events: SessionEvent[], ledger: Pick<Call, 'id' | 'arguments'>[]): Placed[] {
  const proposed = new Map(ledger.map((call) => [call.id, call.arguments]));
  const placed: Placed[] = [];
  const calls = new Map<string, Placed & { line: CallLine }>();
  for (const { type, data, seq } of events) {
    const callId = 'callId' in data ? data.callId : undefined;
    if (type === 'message.user') placed.push({ seq, line: { type: 'user', text: wordsOf(data) } });
    if (type === 'message.assistant')
      placed.push({ seq, line: { type: 'assistant', text: data.text, agent: data.agent } });
    if (type === 'run.failed') placed.push({ seq, line: { type: 'failure', ...data } });
    if ((type === 'call.gated' || type === 'call.skipped') && !calls.has(data.callId)) {
      const args = type === 'call.gated' ? data.arguments : (proposed.get(data.callId) ?? {});
      const line: CallLine = { type: 'call', tool: data.tool, arguments: args, outcome: null, agent: data.agent };
      const call = { seq, callId, line };
      calls.set(data.callId, call);
      placed.push(call);
    }
    const call = calls.get(callId ?? '');
    if (!call) continue;
    if (type === 'approval.edited') call.line.editedTo = data.arguments;
    if (type === 'handoff') Object.assign(call, { endSeq: seq, line: { ...call.line, outcome: 'ok' } });
    if (type === 'tool.finished' || type === 'call.skipped' || type === 'call.marked')
      Object.assign(call, { endSeq: seq, line: { ...call.line, outcome: data.outcome, output: data.output } });
  }
  return placed;
}

/** A conversation as a model's history. */
export function itemsOf(lines: Line[]): Item[] {
  return lines.flatMap((line, index): Item[] => {
    if (line.type === 'failure') return [];
    if (line.type !== 'call') return [(line.type === 'user' ? userItem : assistantItem)(line.text)];
    const call = callItem(`earlier_${index}`, line.tool, stringifyClean(line.arguments));
    const output = { type: 'text', text: asText(line.output) } as const;
    return [call, { type: 'function_call_result', name: line.tool, callId: call.callId, status: 'completed', output }];
  });
}

/** A model's history as a conversation. Reasoning is left out, and how a call ended is not known. */
export function linesOfItems(items: Item[]): Line[] {
  const outputs = new Map(
    items.flatMap((item) => (item.type === 'function_call_result' ? [[item.callId, plainTextOf(item)]] : [])),
  );
  return items.flatMap((item): Line[] => {
    if ('role' in item) return [{ type: item.role === 'assistant' ? 'assistant' : 'user', text: plainTextOf(item) }];
    if (item.type !== 'function_call') return [];
    const output = parsedIfJson(outputs.get(item.callId) ?? '');
    return [
      {
        type: 'call',
        tool: item.name,
        arguments: parseExact(item.arguments || '{}') as JsonObject,
        outcome: null,
        output,
      },
    ];
  });
}
