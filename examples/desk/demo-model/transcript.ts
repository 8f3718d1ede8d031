import type { AgentInputItem } from '@openai/agents';
import { z } from 'zod';

const argumentsSchema = z.object({
  order: z.string().optional(),
  amount: z.number().optional(),
  address: z.string().optional(),
  email: z.string().optional(),
  call: z.string().optional(),
});

const noticeSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('call_outcome'), call: z.string(), result: z.string() }),
  z.object({ type: z.literal('signal'), name: z.literal('parcel_late'), data: z.object({ order: z.string() }) }),
]);

export interface Call {
  id: string;
  tool: string;
  args: z.infer<typeof argumentsSchema>;
  /** The latest word on it: its outcome, or where it stands. */
  result: string;
}

/** A customer's message, and the calls made because of it. */
export interface Exchange {
  text: string;
  calls: Call[];
  /** Earlier calls that were waiting for a person when the message came. */
  waiting: Call[];
  isAnswered: boolean;
}

export interface Transcript {
  exchanges: Exchange[];
  /** Calls that have ended since the customer was last told anything. */
  news: Call[];
  /** Likewise, orders whose parcels the shop has said are late. */
  lateOrders: string[];
  /** Likewise, whether the customer has sent a file. */
  hasNewFile: boolean;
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

function noticeIn(text: string): z.infer<typeof noticeSchema> | undefined {
  const [label = '', data] = text.split('\n');
  return label.startsWith(NOTICE) && data ? noticeSchema.safeParse(JSON.parse(data)).data : undefined;
}

/** Like any model, this one remembers nothing: all that it knows is in the request. */
export function readTranscript(items: AgentInputItem[]): Transcript {
  const calls = new Map<string, Call>();
  const exchanges: Exchange[] = [];
  let news: Call[] = [];
  let lateOrders: string[] = [];
  let hasNewFile = false;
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
      [news, lateOrders, hasNewFile] = [[], [], false];
      if (current) current.isAnswered = true;
    } else if ('role' in item && item.role === 'user') {
      // Messages with no answer between them come as the parts of one.
      for (const text of [item.content].flat().map(textOf)) {
        const notice = noticeIn(text);
        if (notice?.type === 'call_outcome') record(notice.call, notice.result);
        if (notice?.type === 'signal') lateOrders.push(notice.data.order);
        hasNewFile ||= text === '';
        if (text.startsWith(NOTICE) || (text === '' && exchanges.at(-1)?.isAnswered === false)) continue;
        exchanges.push({ text, calls: [], waiting: [...calls.values()].filter(isWaiting), isAnswered: false });
      }
    }
  }
  return { exchanges, news, lateOrders, hasNewFile };
}
