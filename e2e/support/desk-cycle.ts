import { fileURLToPath } from 'node:url';
import { calls, handsTo, says } from './fake-model.js';
import { contentOf, type ModelRequest, type Reply } from './model-wire.js';

export const DESK_CONFIG = fileURLToPath(new URL('desk.config.mjs', import.meta.url));

/** Streamed as 40 chunks. */
export const ANSWER = Array.from({ length: 40 }, (_, index) => `word${index}`).join(' ');

/** One cycle, whatever came before it: a handoff, a read, a write that needs approval, and the answer. */
export function deskReply({ messages, tools = [] }: ModelRequest): Reply {
  const start = messages.findLastIndex(({ role }) => role === 'user');
  const order = contentOf(messages[start]);
  const other = tools.some((tool) => tool.function?.name === 'transfer_to_Billing') ? 'Billing' : 'Triage';
  const refund = tools.map((tool) => tool.function?.name).findLast((name) => name?.startsWith('refund')) ?? 'refund';
  const done = messages.slice(start).filter(({ role }) => role === 'tool').length;
  return [handsTo(other), calls('lookup', { order }), calls(refund, { order, amount: 40 })][done] ?? says(ANSWER);
}
