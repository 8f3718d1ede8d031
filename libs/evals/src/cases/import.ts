import { basename, extname } from 'node:path';
import { z } from 'zod';
import { ConfigError } from '@app/config';
import {
  type CallLine,
  type Case,
  isObject,
  type Line,
  nameSchema,
  objectSchema,
  parsedIfJson,
  toJson,
  wordsSchema,
} from '@app/protocol';
import { recordsIn } from './files.js';
import { pseudonymised } from './pseudonyms.js';
import { type Located, parseLocated } from './text-file.js';

export interface ImportOptions {
  /** Becomes each case's `onlyExpected`. */
  writes?: string[];
  /** An output that matches is a call that failed. */
  errorPattern?: RegExp;
  redact: boolean;
}

const contentSchema = z
  .union([z.string(), z.array(z.looseObject({ text: z.string().optional() }))])
  .nullish()
  .transform((content) => (Array.isArray(content) ? content.map(({ text }) => text ?? '').join('') : (content ?? '')));

const messageSchema = z.looseObject({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool']),
  content: contentSchema,
  tool_call_id: z.string().nullish(),
  tool_calls: z
    .array(
      z.looseObject({
        id: z.string().nullish(),
        function: z.looseObject({ name: nameSchema, arguments: z.union([z.string(), objectSchema]) }),
      }),
    )
    .nullish(),
});

/** Exporters write null for what they do not have. */
const ifGiven = <Schema extends z.ZodType>(schema: Schema) => schema.nullish().transform((value) => value ?? undefined);

const transcriptSchema = z.looseObject({
  id: ifGiven(wordsSchema),
  task: ifGiven(wordsSchema),
  reward: ifGiven(z.number()),
  expectedActions: ifGiven(z.array(z.object({ tool: nameSchema, arguments: ifGiven(objectSchema) }))),
  messages: z
    .array(messageSchema)
    .refine(
      (messages) => messages.some(({ role, content }) => role === 'user' && content),
      'has no message from a user',
    ),
});

/** A result belongs to the oldest unanswered call with its id, since providers use an id more than once. */
function linesIn(messages: z.output<typeof messageSchema>[], errorPattern: RegExp | undefined): Line[] {
  const lines: Line[] = [];
  let unanswered: { id?: string | null; line: CallLine }[] = [];
  for (const { role, content, tool_calls: calls, tool_call_id: answered } of messages) {
    if ((role === 'user' || role === 'assistant') && content) lines.push({ type: role, text: content });
    if (role !== 'tool') unanswered = [];
    for (const { id, function: called } of calls ?? []) {
      const args = typeof called.arguments === 'string' ? parsedIfJson(called.arguments || '{}') : called.arguments;
      const line: CallLine = {
        type: 'call',
        tool: called.name,
        arguments: isObject(args) ? args : {},
        outcome: isObject(args) ? null : 'invalid',
      };
      lines.push(line);
      unanswered.push({ id, line });
    }
    const at = role === 'tool' ? unanswered.findIndex(({ id }) => !id || !answered || id === answered) : -1;
    const line = at < 0 ? undefined : unanswered.splice(at, 1)[0]?.line;
    if (line)
      Object.assign(line, {
        outcome: line.outcome ?? (errorPattern?.test(content) ? 'error' : 'ok'),
        output: parsedIfJson(content),
      });
  }
  return lines;
}

/** A bare list of messages is a transcript too, whether it is a line or a whole file. */
function transcriptsAmong(records: Located[]): Located[] {
  const [first] = records;
  const areMessages = first && isObject(first.value) && 'role' in first.value;
  const whole = areMessages ? [{ ...first, value: records.map(({ value }) => value) }] : records;
  return whole.map((one) => ({
    ...one,
    value: toJson(Array.isArray(one.value) ? { messages: one.value } : one.value),
  }));
}

/** Chat Completions transcripts as cases. Those with the same `task` become one case, with a recording each. */
export async function importTranscripts(file: string, options: ImportOptions): Promise<Case[]> {
  const cases = new Map<string, Case>();
  for (const [index, record] of transcriptsAmong(await recordsIn(file)).entries()) {
    const { id, task, reward, expectedActions: calls, messages } = parseLocated(transcriptSchema, record);
    const lines = linesIn(messages, options.errorPattern);
    const caseId = task === undefined ? (id ?? `${basename(file, extname(file))}-${index + 1}`) : `task-${task}`;
    const earlier = cases.get(caseId);
    if (earlier && task === undefined)
      throw new ConfigError(`${record.placeOf()}: the id "${caseId}" is used twice. Change one.`);
    const said = lines.flatMap((line) => (line.type === 'user' ? [line.text] : []));
    const one = earlier ?? {
      id: caseId,
      messages: said,
      expect: { calls, onlyExpected: options.writes },
      recordings: [],
    };
    one.recordings?.push({ id, reward, lines });
    cases.set(caseId, one);
  }
  return [...cases.values()].map((one) => (options.redact ? pseudonymised(one, []) : one));
}
