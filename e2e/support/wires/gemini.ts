import { type Reply, USAGE, type Wire, wordsOf } from '../model-wire.js';

/* Gemini's own API, with the rules of Gemini 3. */

interface Content {
  role: string;
  parts: {
    text?: string;
    functionCall?: { name: string };
    functionResponse?: { name: string };
    thoughtSignature?: string;
  }[];
}

export interface GeminiRequest {
  contents: Content[];
}

export const GEMINI_SIGNATURE = 'c2lnbmVkIGJ5IEdlbWluaQ==';

/** The API reads neighbours of one role as one turn. */
function turnsOf(contents: Content[]): Content[] {
  const turns: Content[] = [];
  for (const { role, parts } of contents) {
    if (turns.at(-1)?.role === role) turns.at(-1)?.parts.push(...parts);
    else turns.push({ role, parts: [...parts] });
  }
  return turns;
}

function faultIn({ contents }: GeminiRequest): string | undefined {
  const turns = turnsOf(contents);
  const names = (turn: Content | undefined, field: 'functionCall' | 'functionResponse'): string =>
    String((turn?.parts ?? []).flatMap((part) => part[field]?.name ?? []));
  if (turns[0]?.role !== 'user') return 'A function call turn must come after a user turn or a function response turn.';
  if (turns.at(-1)?.role !== 'user') return 'The request must end with a user turn.';
  if (turns.some(({ parts }) => parts.length === 0 || parts.some(({ text }) => text === ''))) return 'A part is empty.';
  if (turns.some((turn, index) => names(turn, 'functionResponse') !== names(turns[index - 1], 'functionCall')))
    return 'The function responses must match the function calls of the turn before.';
  const current = turns.slice(
    turns.findLastIndex(({ role, parts }) => role === 'user' && parts.some(({ text }) => text)),
  );
  const firstCalls = current.flatMap(({ parts }) => parts.find(({ functionCall }) => functionCall) ?? []);
  // Google's client fills a gap with a value that skips the check, at a cost in quality. It is not to be relied on.
  const isSigned = firstCalls.every(({ thoughtSignature }) => thoughtSignature === GEMINI_SIGNATURE);
  return isSigned ? undefined : 'Function call is missing a thought_signature.';
}

function eventsOf({ text, calls = [], ending = 'STOP' }: Reply): object[] {
  const chunk = (parts: object[], fields: object = {}): object => ({
    candidates: [{ content: { role: 'model', parts }, ...fields }],
  });
  const called = calls.map(({ name, args }, index) => ({
    functionCall: { name, args },
    ...(index === 0 && { thoughtSignature: GEMINI_SIGNATURE }),
  }));
  const usageMetadata = {
    promptTokenCount: USAGE.input,
    candidatesTokenCount: USAGE.output - 3,
    thoughtsTokenCount: 3,
    totalTokenCount: USAGE.input + USAGE.output,
  };
  return [
    ...wordsOf(text).map((word) => chunk([{ text: word }])),
    ...(called.length > 0 ? [chunk(called)] : []),
    ...(ending === null ? [] : [{ ...chunk([], { finishReason: ending }), usageMetadata }]),
  ];
}

export const gemini: Wire<GeminiRequest> = { faultIn, eventsOf };
