import { newId, type Reply, unknownFieldIn, unpairedIn, USAGE, type Wire, wordsOf, written } from '../model-wire.js';

/* OpenAI's Responses API. A model whose name starts with `reasoner` reasons before each reply. */

interface InputItem {
  type?: string;
  id?: string;
  role?: string;
  call_id?: string;
  encrypted_content?: string;
}

export interface ResponsesRequest {
  model: string;
  input: InputItem[];
  store?: boolean;
  include?: string[];
}

const ITEMS: Record<string, { prefix: string; fields: string[] } | undefined> = {
  message: { prefix: 'msg_', fields: ['role', 'content', 'status', 'phase'] },
  reasoning: { prefix: 'rs_', fields: ['summary', 'encrypted_content'] },
  function_call: { prefix: 'fc_', fields: ['call_id', 'name', 'arguments', 'status'] },
  function_call_output: { prefix: 'fc', fields: ['call_id', 'output', 'status'] },
  web_search_call: { prefix: 'ws_', fields: ['action', 'status', 'name'] },
  compaction: { prefix: 'cmp_', fields: ['encrypted_content'] },
};

const reasons = ({ model }: ResponsesRequest): boolean => model.startsWith('reasoner');

/** The ids of a reply with reasoning end in `-<the reply>-<its number of items>`, so that no store is needed. */
const replyOf = ({ id = '' }: InputItem): string | undefined => /-(\w+-\d+)$/.exec(id)?.[1];

function faultInItem(request: ResponsesRequest, item: InputItem): string | undefined {
  const { type = 'message', id } = item;
  const rules = ITEMS[type];
  if (!rules) return `Invalid value: '${type}'.`;
  if (id !== undefined && !id.startsWith(rules.prefix))
    return `Expected an ID that begins with '${rules.prefix}': ${id}.`;
  if (type === 'reasoning' && (!id || !reasons(request))) return 'This reasoning item cannot be given to this model.';
  if (type === 'reasoning' && request.store === false && !item.encrypted_content)
    return `Item with id '${id}' not found. Items are not persisted when \`store\` is set to false.`;
  const reply = replyOf(item);
  if (reply && request.input.filter((other) => replyOf(other) === reply).length !== Number(reply.split('-')[1]))
    return `Item '${id}' was provided without its required reasoning item, or the item that follows it.`;
  return unknownFieldIn(item, ['type', 'id', ...rules.fields]);
}

export function unpairedInResponses({ input }: ResponsesRequest): string | undefined {
  const kinds: Record<string, 'call' | 'result'> = { function_call: 'call', function_call_output: 'result' };
  return unpairedIn(input.map(({ type = '', call_id: id = '' }) => [kinds[type] ?? 'other', id]));
}

function eventsOf({ text, calls = [], ending }: Reply, request: ResponsesRequest): object[] {
  const id = newId('resp');
  const suffix = reasons(request) ? `-${id}-${1 + Number(Boolean(text)) + calls.length}` : '';
  const isSealed = request.include?.includes('reasoning.encrypted_content');
  const reasoning = {
    type: 'reasoning',
    id: newId('rs') + suffix,
    summary: [],
    ...(isSealed && { encrypted_content: 'sealed' }),
  };
  const content = [{ type: 'output_text', text, annotations: [] }];
  const message = { type: 'message', id: newId('msg') + suffix, role: 'assistant', status: 'completed', content };
  const functionCalls = calls.map(({ name, args, id: callId = newId('call') }) => ({
    type: 'function_call',
    id: newId('fc') + suffix,
    call_id: callId,
    name,
    arguments: written(args),
    status: 'completed',
  }));
  const output = [...(reasons(request) ? [reasoning] : []), ...(text ? [message] : []), ...functionCalls];
  const usage = { input_tokens: USAGE.input, output_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output };
  const status = ending ? 'incomplete' : 'completed';
  const response = { id, status, output, usage, incomplete_details: ending ? { reason: ending } : null };
  return [
    { type: 'response.created', response: { id, status: 'in_progress', output: [] } },
    ...wordsOf(text).map((delta) => ({
      type: 'response.output_text.delta',
      item_id: message.id,
      output_index: 0,
      content_index: 0,
      delta,
    })),
    ...(ending === null ? [] : [{ type: `response.${status}`, response }]),
  ];
}

export const responses: Wire<ResponsesRequest> = {
  faultIn: (request) =>
    unpairedInResponses(request) ??
    (request.input.at(-1)?.role === 'assistant' ? 'The input ends on an assistant turn.' : undefined) ??
    request.input.map((item) => faultInItem(request, item)).find(Boolean),
  eventsOf,
};
