import type { ModelRequest } from '@openai/agents';
import { type JsonObject, toJson } from '@app/protocol';
import type { Draft, Setup, ViewPart } from '@app/store';
import { digestOf } from '../base/digest.js';
import type { Item } from '../sdk/items.js';
import { type Entry, partsOf } from '../state/transcript.js';

/** Instructions that differ on every call would otherwise make the session's row grow. */
const SETUPS_REMEMBERED = 8;

export interface ModelCallRecord {
  setup: Setup;
  input: ViewPart[];
  output: Item[];
  historyLength?: number;
}

/** Points at the entries that these items are, or are copies of. Any other is kept whole. */
function pointingAt(entries: Entry[], items: Item[], kind: Entry['kind']): ViewPart[] {
  const same = new Map(entries.map((entry) => [entry.item, entry]));
  let equal: Map<string, Entry> | undefined;
  const copied = (item: Item): Entry | undefined =>
    (equal ??= new Map(entries.map((entry) => [JSON.stringify(entry.item), entry]))).get(JSON.stringify(item));
  return partsOf(items.map((item) => same.get(item) ?? copied(item) ?? { item, kind, runId: null }));
}

/** `providerData` is left out, since it is where builders put headers and keys. */
export function recordOfModelCall(request: ModelRequest, output: Item[], history: Entry[] = []): ModelCallRecord {
  const { systemInstructions, input, modelSettings, tools, handoffs, outputType, prompt } = request;
  const offered = [
    ...tools.map((tool) => ({ ...tool, providerData: undefined, deferLoading: undefined })),
    ...handoffs.map(({ toolName, toolDescription, inputJsonSchema }) => ({
      type: 'handoff',
      name: toolName,
      description: toolDescription,
      parameters: inputJsonSchema,
    })),
  ];
  const settings = { ...modelSettings, providerData: undefined, outputType, prompt };
  const items: Item[] = typeof input === 'string' ? [{ role: 'user', content: input }] : input;
  return {
    setup: {
      instructions: systemInstructions ?? null,
      tools: toJson(offered) as JsonObject[],
      settings: toJson(settings) as JsonObject,
    },
    input: pointingAt(history, items, 'input'),
    output,
  };
}

/** Call it last in a change, when the reply has joined the history. */
export function logModelCall(
  draft: Draft,
  seq: number,
  { setup, input, output, historyLength }: ModelCallRecord,
): void {
  const { session } = draft;
  const digest = digestOf(setup).slice(0, 16);
  const [, setupSeq = seq] = session.setups.find(([known]) => known === digest) ?? [];
  if (setupSeq === seq) session.setups = [...session.setups.slice(1 - SETUPS_REMEMBERED), [digest, seq]];
  const appended = draft.history.flatMap(({ content, kind, runId, position }) =>
    kind === 'view' ? [] : [{ item: content as Item, kind, runId, position }],
  );
  draft.modelCalls.push({
    sessionId: session.id,
    seq,
    setupSeq,
    setup: setupSeq === seq ? setup : null,
    historyLength: historyLength ?? null,
    input,
    output: pointingAt(appended, output, 'output'),
  });
}
