import type { AgentInputItem } from '@openai/agents';
import { z } from 'zod';

const argumentsSchema = z.object({
  order: z.string().optional(),
  amount: z.number().optional(),
  address: z.string().optional(),
  email: z.string().optional(),
  call: z.string().optional(),
});

const lateOutcomeSchema = z.object({ type: z.literal('call_outcome'), call: z.string(), result: z.string() });

export interface Call {
  id: string;
  tool: string;
  args: z.infer<typeof argumentsSchema>;
  /** The latest word on it: its outcome, or where it stands. */
  result: string;
}

/** A customer's message, and the calls made because of it. */
export interface ModelCallRecord {
  text: string;
  calls: Call[];
  /** Earlier calls that were waiting for a person when the message came. */
  waiting: Call[];
  isAnswered: boolean;
}

export interface Transcript {
  exchanges: ModelCallRecord[];
  /** Calls that have ended since the customer was last told anything. */
  news: Call[];
}

const NOTICE = '[countersign]';

export const isOpen = ({ id, result }: Call): boolean => result.startsWith(`Call ${id}:`);
export const isWaiting = (call: Call): boolean => isOpen(call) && call.result.includes('waiting for a person');
export const isHandoff = ({ tool }: Call): boolean => tool.startsWith('transfer_to_');

/** The JSON on the first line of a result, if it has that shape. Remarks from the platform follow on later lines. */
export function outputOf<Shape>({ result }: Call, schema: z.ZodType<Shape>): Shape | undefined {
  const [line = ''] = result.split('\n');
  try {
    return schema.safeParse(JSON.parse(line)).data;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function textOf(content: string | object): string {
  if (typeof content === 'string') return content;
  if (Array.isArray(content)) return content.map(textOf).join('\n');
  return 'text' in content ? String(content.text) : '';
}

function lateOutcomeIn(text: string): z.infer<typeof lateOutcomeSchema> | undefined {
  const [label = '', data] = text.split('\n');
  return label.startsWith(NOTICE) && data ? lateOutcomeSchema.safeParse(JSON.parse(data)).data : undefined;
}

/** Like any model, this one remembers nothing: all that it knows is in the request. */
export function readTranscript(items: AgentInputItem[]): Transcript {
  const calls = new Map<string, Call>();
  const exchanges: ModelCallRecord[] = [];
  let news: Call[] = [];
  const record = (id: string, result: string): void => {
    const call = calls.get(id);
    if (!call) return;
    call.result = result;
    if (!isOpen(call)) news.push(call);
  };

  for (const item of items) {
    const current = exchanges.at(-1);
    if (item.type === 'function_call') {
      const call = {
        id: item.callId,
        tool: item.name,
        args: argumentsSchema.parse(JSON.parse(item.arguments)),
        result: '',
      };
      calls.set(call.id, call);
      current?.calls.push(call);
    } else if (item.type === 'function_call_result') {
      record(item.callId, textOf(item.output));
    } else if ('role' in item && item.role === 'assistant') {
      if (textOf(item.content).startsWith(NOTICE)) continue;
      news = [];
      if (current) current.isAnswered = true;
    } else if ('role' in item && item.role === 'user') {
      // Messages with no answer between them come as the parts of one.
      for (const text of [item.content].flat().map(textOf)) {
        const outcome = lateOutcomeIn(text);
        if (outcome) record(outcome.call, outcome.result);
        if (text.startsWith(NOTICE)) continue;
        exchanges.push({ text, calls: [], waiting: [...calls.values()].filter(isWaiting), isAnswered: false });
      }
    }
  }
  return { exchanges, news };
}
