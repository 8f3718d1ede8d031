import { readFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import type { CallCheckInput, JsonObject } from 'countersign';
import { z } from 'zod';
import checks from '../../examples/airline/checks.js';

import { parsedIfJson } from '../../libs/protocol/src/json.js';

const argumentsSchema = z.record(z.string(), z.unknown());
const recordingSchema = z.object({
  expectedActions: z.array(z.object({ tool: z.string(), arguments: argumentsSchema })),
  messages: z.array(
    z.object({
      role: z.string(),
      content: z.string().nullish(),
      tool_calls: z.array(z.object({ function: z.object({ name: z.string(), arguments: z.string() }) })).nullish(),
    }),
  ),
});

interface Write {
  tool: string;
  isWrong: boolean;
  isFlagged: boolean;
}

const USER = { id: 'customer', issuer: 'recording', name: 'Customer', roles: [], claims: {} };

/** Flights are compared by number and date. */
function comparable(args: JsonObject): JsonObject {
  const { data: flights } = z.array(z.object({ flight_number: z.string(), date: z.string() })).safeParse(args.flights);
  return { ...args, flights };
}

/** The writes that took effect. The checks get what came before each, and never the answer key. */
async function writesIn({ messages, expectedActions }: z.infer<typeof recordingSchema>): Promise<Write[]> {
  const seen: Pick<CallCheckInput, 'calls' | 'messages'> = { calls: [], messages: [] };
  const writes: Write[] = [];
  for (const [position, { role, content, tool_calls }] of messages.entries()) {
    if (content && (role === 'user' || role === 'assistant')) seen.messages.push({ role, text: content });
    for (const [index, { function: call }] of (tool_calls ?? []).entries()) {
      const [tool, args] = [call.name, argumentsSchema.parse(JSON.parse(call.arguments))];
      const result = messages[position + 1 + index]?.content ?? '';
      const own = checks[tool];
      if (own && !result.startsWith('Error')) {
        const input = { ...seen, tool, args, facts: null, user: USER, context: {} };
        const verdicts = await Promise.allSettled(own.map(async (one) => one.check(input)));
        // As at the gate, a check that throws flags the call.
        const isFlagged = verdicts.some((verdict) => verdict.status === 'rejected' || verdict.value !== true);
        const isRight = expectedActions.some(
          (one) => one.tool === tool && isDeepStrictEqual(comparable(one.arguments), comparable(args)),
        );
        writes.push({ tool, isWrong: !isRight, isFlagged });
      }
      seen.calls.push({ tool, arguments: args, outcome: 'ok', output: parsedIfJson(result) });
    }
  }
  return writes;
}

function flaggedAmong(writes: Write[]): string {
  const flagged = writes.filter(({ isFlagged }) => isFlagged).length;
  return writes.length === 0
    ? 'none'
    : `${flagged} of ${writes.length} (${Math.round((100 * flagged) / writes.length)}%)`;
}

/** How many wrong and right writes the airline's checks flag, in τ-bench recordings as JSON Lines. */
export async function review(file: string): Promise<void> {
  const lines = new TextDecoder()
    .decode(await readFile(file))
    .split('\n')
    .filter((line) => line.trim());
  const writes = (await Promise.all(lines.map((line) => writesIn(recordingSchema.parse(JSON.parse(line)))))).flat();
  const rowOf = (some: Write[]): Record<string, string> => ({
    'wrong, flagged': flaggedAmong(some.filter(({ isWrong }) => isWrong)),
    'right, flagged': flaggedAmong(some.filter(({ isWrong }) => !isWrong)),
  });
  const byTool = Object.keys(checks).map((name) => [name, rowOf(writes.filter(({ tool }) => tool === name))]);
  console.table({ ...Object.fromEntries(byTool), all: rowOf(writes) });
}
