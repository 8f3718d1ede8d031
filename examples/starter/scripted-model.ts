// Answers in a model's place until you have a key. Then you can take `model` and `notice` out of the config, and delete this file.
import type { JsonObject } from 'countersign';
import { type Prompt, type ScriptedReply, scriptedModel } from 'countersign/testing';

const HELP = `I am a script, and not a real model. Set OPENAI_API_KEY in .env to get one.

Try **Refund $40 on order 1001**, or any tool by its name: \`lookup_order {"order": "1001"}\``;

function callIn(text: string): { tool: string; arguments: JsonObject } | undefined {
  const [, tool, json] = /^(\w+) *(\{.*\})$/s.exec(text.trim().replace(/[“”]/g, '"')) ?? [];
  try {
    if (tool && json) return { tool, arguments: JSON.parse(json) };
  } catch {
    // What is not JSON gets the help.
    return undefined;
  }
  const [, amount] = /refund\D*(\d[\d,]*(?:\.\d+)?)/i.exec(text) ?? [];
  const [, order = '1001'] = /order\D*(\d+)/i.exec(text) ?? [];
  return amount ? { tool: 'refund', arguments: { order, amount: Number(amount.replaceAll(',', '')) } } : undefined;
}

function reply({ lines, tools }: Prompt): ScriptedReply {
  const last = lines.at(-1);
  const isHandoff = (name: string): boolean => name.startsWith('transfer_to_');
  if (last?.type === 'call' && !isHandoff(last.tool))
    return `The script got this from \`${last.tool}\`: ${typeof last.output === 'string' ? last.output : JSON.stringify(last.output)}`;
  const text = lines.findLast((line) => line.type === 'user')?.text ?? '';
  // Such as the outcome of a card that was decided after the customer had written again.
  if (text.startsWith('[countersign]')) return `The script was told: ${text.slice(text.indexOf('{'))}`;
  const call = callIn(text);
  if (!call) return HELP;
  const handoff = tools.find(isHandoff);
  return { calls: [tools.includes(call.tool) || !handoff ? call : { tool: handoff }] };
}

const { OPENAI_API_KEY, OPENAI_BASE_URL, NODE_ENV } = process.env;
const isScripted = !OPENAI_API_KEY && !OPENAI_BASE_URL && NODE_ENV !== 'production';

/** Undefined leaves an agent to the config's provider. */
export const model = isScripted ? scriptedModel(reply) : undefined;
export const notice = isScripted ? 'A script answers here, and not a real model.' : undefined;
