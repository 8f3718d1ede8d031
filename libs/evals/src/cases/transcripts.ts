import { z } from 'zod';
import { ConfigError } from '@app/config';
import { type CallPattern, isObject, nameSchema, objectSchema, toJson, wordsSchema } from '@app/protocol';
import { type Message, messageSchema } from './chat-messages.js';
import { recordsIn } from './files.js';
import { type Located, parseLocated, partOf } from './text-file.js';

export interface Transcript {
  place: string;
  id?: string;
  task?: string;
  reward?: number;
  expectedActions?: CallPattern[];
  messages: Message[];
}

const MAX_KEYS_NAMED = 8;

/** Exporters write null for what they do not have. */
const ifGiven = <Schema extends z.ZodType>(schema: Schema) => schema.nullish().transform((value) => value ?? undefined);

/** Arguments that were passed over would leave a check that any call of the tool passes. */
const actionSchema = z.preprocess(
  (action) =>
    isObject(action)
      ? {
          tool: action.tool ?? action.name,
          arguments: action.arguments ?? action.kwargs ?? action.args ?? action.parameters,
        }
      : { tool: action },
  z.object({ tool: nameSchema, arguments: ifGiven(objectSchema) }),
);

const chatSchema = z
  .object({
    id: ifGiven(wordsSchema),
    task: ifGiven(wordsSchema),
    reward: ifGiven(z.number()),
    expectedActions: ifGiven(z.array(actionSchema)),
    messages: z.array(messageSchema),
    // A log of one request has the reply beside the messages.
    choices: z
      .unknown()
      .transform((choices) => (Array.isArray(choices) && isObject(choices[0]) ? choices[0].message : undefined))
      .pipe(messageSchema.optional())
      .optional(),
  })
  .transform(({ choices: reply, messages, ...rest }) => ({
    ...rest,
    messages: reply ? [...messages, reply] : messages,
  }));

/** Its action `respond` is an answer to the customer, and no tool. */
const tauBenchSchema = z
  .object({
    task_id: wordsSchema,
    trial: ifGiven(wordsSchema),
    reward: ifGiven(z.number()),
    info: ifGiven(z.object({ task: ifGiven(z.object({ actions: ifGiven(z.array(actionSchema)) })) })),
    traj: z.array(messageSchema),
  })
  .transform(({ task_id: task, trial, reward, info, traj }) => ({
    id: trial === undefined ? undefined : `${task}-${trial}`,
    task,
    reward,
    expectedActions: info?.task?.actions?.filter(({ tool }) => tool !== 'respond'),
    messages: traj,
  }));

const isMessage = (value: unknown): boolean => isObject(value) && 'role' in value;
const isTranscript = (value: unknown): boolean => isObject(value) && ('messages' in value || 'traj' in value);

/** An export often wraps its list, as in `{ "data": […] }`. */
function unwrapped(record: Located): Located[] {
  const { value } = record;
  if (isTranscript(value)) return [record];
  if (Array.isArray(value))
    return value.some(isTranscript) ? value.map((one, index) => partOf(record, [index], one)) : [record];
  const lists = Object.entries(isObject(value) ? value : {}).filter(
    ([key, list]) => Array.isArray(list) && (key === 'data' || list.some(isTranscript)),
  );
  return lists.length === 0
    ? [record]
    : lists.flatMap(([key, list]) => {
        const items = [list].flat();
        return items.some(isMessage)
          ? [partOf(record, [key], list)]
          : items.map((one, index) => partOf(record, [key, index], one));
      });
}

function describe(value: unknown): string {
  if (!isObject(value)) return `the value ${JSON.stringify(value).slice(0, 40)}`;
  const keys = Object.keys(value);
  return keys.length > 0 ? `an object with the keys ${keys.slice(0, MAX_KEYS_NAMED).join(', ')}` : 'an empty object';
}

function parseTranscript(record: Located): Transcript {
  const [value, place] = [toJson(record.value), record.placeOf()];
  if (Array.isArray(value)) return { place, messages: parseLocated(z.array(messageSchema), { ...record, value }) };
  if (isObject(value) && 'messages' in value) return { place, ...parseLocated(chatSchema, { ...record, value }) };
  if (isTranscript(value)) return { place, ...parseLocated(tauBenchSchema, { ...record, value }) };
  throw new ConfigError(
    `${place}: this is ${describe(value)}. A transcript is a list of Chat Completions messages, an object that has them under \`messages\`, or a τ-bench result with \`task_id\` and \`traj\`.`,
  );
}

/** A bare list of messages is a transcript too, whether it is a line or a whole file. */
export async function transcriptsIn(file: string): Promise<Transcript[]> {
  const records = await recordsIn(file);
  const [first] = records;
  if (!first || !isMessage(first.value)) return records.flatMap(unwrapped).map(parseTranscript);
  const messages = records.map((one) => parseLocated(messageSchema, { ...one, value: toJson(one.value) }));
  return [{ place: first.placeOf(), messages }];
}
