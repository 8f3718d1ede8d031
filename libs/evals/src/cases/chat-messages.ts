import { z } from 'zod';
import { asText, type CallLine, isObject, type Line, nameSchema, objectSchema, parsedIfJson } from '@app/protocol';

const WANTED = 'Convert it to Chat Completions messages, whose calls are in `tool_calls` or `function_call`';

/** Where other formats keep calls and texts. To pass over one would import a conversation that did not happen. */
const FOREIGN_KEYS = ['toolCalls', 'toolInvocations', 'functionCall', 'parts'];
const FOREIGN_PART = /tool|function/i;

const isFilled = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));

function foreignPartIn(message: unknown): string | undefined {
  if (!isObject(message)) return undefined;
  if (message.role === undefined && typeof message.type === 'string')
    return `an item of type "${message.type}" with no role`;
  const parts: unknown[] = Array.isArray(message.content) ? message.content : [];
  const part = parts.filter(isObject).find(({ type }) => typeof type === 'string' && FOREIGN_PART.test(type));
  if (part) return `content of type "${String(part.type)}"`;
  // Some libraries repeat the content in `parts`.
  const isOnlyText = (value: unknown): boolean =>
    isFilled(message.content) &&
    Array.isArray(value) &&
    value.every((one) => isObject(one) && typeof one.text === 'string');
  const key = FOREIGN_KEYS.find((name) => isFilled(message[name]) && !isOnlyText(message[name]));
  return key && !isFilled(message.tool_calls) ? `\`${key}\`` : undefined;
}

const partSchema = z.looseObject({ text: z.string().optional(), refusal: z.string().nullish() });

const contentSchema = z
  .union([z.string(), z.array(partSchema), objectSchema.transform(asText)], 'must be text, or a list of parts')
  .nullish()
  .transform((content) =>
    Array.isArray(content) ? content.map(({ text, refusal }) => text ?? refusal ?? '').join('') : (content ?? ''),
  );

const functionSchema = z.looseObject(
  { name: nameSchema, arguments: z.union([z.string(), objectSchema]).nullish() },
  "must hold the call's `name` and `arguments`",
);

export const messageSchema = z
  .unknown()
  .check(({ value, issues }) => {
    const found = foreignPartIn(value);
    if (found)
      issues.push({ code: 'custom', input: value, message: `has ${found}, which cannot be imported. ${WANTED}` });
  })
  .pipe(
    z.looseObject({
      role: z.enum(['system', 'developer', 'user', 'assistant', 'tool', 'function']),
      content: contentSchema,
      refusal: z.string().nullish(),
      tool_call_id: z.string().nullish(),
      tool_calls: z.array(z.looseObject({ id: z.string().nullish(), function: functionSchema })).nullish(),
      function_call: functionSchema.nullish(),
    }),
  );
export type Message = z.output<typeof messageSchema>;

interface Unanswered {
  id?: string | null;
  line: CallLine;
}

/** Some libraries repeat one of `tool_calls` as the older `function_call`. */
function callsIn({ tool_calls: calls, function_call: legacy }: Message): Unanswered[] {
  const all = calls?.length ? calls : legacy ? [{ id: null, function: legacy }] : [];
  return all.map(({ id, function: { name, arguments: written } }) => {
    const args = isObject(written) ? written : parsedIfJson(written || '{}');
    return {
      id,
      line: {
        type: 'call',
        tool: name,
        arguments: isObject(args) ? args : {},
        outcome: isObject(args) ? null : 'invalid',
      },
    };
  });
}

/** A result belongs to the oldest unanswered call with its id, since providers use an id more than once. */
export function linesIn(messages: Message[], errorPattern: RegExp | undefined): Line[] {
  const lines: Line[] = [];
  let unanswered: Unanswered[] = [];
  for (const message of messages) {
    const { role, content, refusal, tool_call_id: answered } = message;
    if (role !== 'tool' && role !== 'function') {
      const text = content || refusal;
      if ((role === 'user' || role === 'assistant') && text) lines.push({ type: role, text });
      unanswered = callsIn(message);
      lines.push(...unanswered.map(({ line }) => line));
      continue;
    }
    const at = unanswered.findIndex(({ id }) => !id || !answered || id === answered);
    const line = at < 0 ? undefined : unanswered.splice(at, 1)[0]?.line;
    if (line)
      Object.assign(line, {
        outcome: line.outcome ?? (errorPattern?.test(content) ? 'error' : 'ok'),
        output: parsedIfJson(content),
      });
  }
  return lines;
}
