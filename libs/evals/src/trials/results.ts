import { isSameJson, notices } from '@app/engine';
import { asText, type CallLine, type Line, type Outcome, type Stub } from '@app/protocol';
import { NOT_RUN, type Script } from '../dry-runs/dry-run.js';
import type { KnownResult } from '../dry-runs/effects.js';
import { fits } from './matching.js';

const RAN: (Outcome | null)[] = ['ok', 'error', 'check_failed', 'output_blocked', 'marked_done', 'marked_failed'];

/** A call that was edited stands for both versions: the proposal gets the edit's result, and is told of the edit. */
function recordsOf(line: CallLine): (KnownResult & Pick<CallLine, 'tool' | 'arguments'>)[] {
  const { outcome, editedTo, output } = line;
  if (!outcome || !(RAN.includes(outcome) || NOT_RUN.includes(outcome))) return [];
  if (!editedTo) return [{ ...line, outcome }];
  return [
    { ...line, outcome, arguments: editedTo, editedTo: undefined },
    { ...line, outcome, output: `${asText(output)}\n\n${notices.edited(editedTo)}` },
  ];
}

/**
 * Serves one trial. The same call gets its recorded results in turn, and then the last one again. A call with no
 * record gets the first stub that fits.
 */
export function resultsFrom(lines: Line[], standIns: Stub[] = []): Script['resultOf'] {
  const records = lines.flatMap((line) => (line.type === 'call' ? recordsOf(line) : []));
  const served = new Set<KnownResult>();
  return (call, isFinal) => {
    const same = records.filter(({ tool, arguments: args }) => tool === call.tool && isSameJson(args, call.arguments));
    // A recorded refusal says nothing of what the tool would have done, if it is now let through.
    const usable = isFinal ? same.filter(({ outcome }) => RAN.includes(outcome)) : same;
    const record = usable.find((one) => !served.has(one)) ?? usable.at(-1);
    if (record && (isFinal || NOT_RUN.includes(record.outcome))) served.add(record);
    return record ?? standIns.find((stub) => fits(call, stub));
  };
}
