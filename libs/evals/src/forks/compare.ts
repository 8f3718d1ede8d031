import { isSameJson } from '@app/engine';
import type { Call, CallLine, Fork, Line, Outcome } from '@app/protocol';

/** These say nothing of what the gate or the tool made of a call, so no fork can be held to them. */
const INCONCLUSIVE: (Outcome | null)[] = [null, 'unknown', 'stopped', 'cancelled', 'stale', 'unavailable'];

const lacksResult = (line: Line): boolean => line.type === 'call' && INCONCLUSIVE.includes(line.outcome);

const isSameCall = (one: CallLine, other: Pick<Call, 'tool' | 'arguments'>): boolean =>
  one.tool === other.tool && isSameJson(one.arguments, other.arguments);

/** What an agent did. The customer's words are what a fork was given, and an output follows from its call. */
function gistOf(line: Line): unknown {
  if (line.type === 'call') return [line.tool, line.arguments];
  return line.type === 'assistant' ? line.text : line.type === 'failure' ? [line.code] : line.type;
}

/** `divergedAt` is the call at which the fork ended. Where one side has no result for a call, it is compared only that far. */
export function compareFork(
  original: Line[],
  fork: Line[],
  divergedAt?: Call,
): Pick<Fork, 'verdict' | 'firstDifference'> {
  const [isOriginalCut, isForkCut] = [original.some(lacksResult), Boolean(divergedAt)];
  const differ = (was: Line | undefined, is: Line | undefined): boolean => {
    if (!was || !is) return !(was ? isForkCut : isOriginalCut);
    if (!isSameJson(gistOf(was), gistOf(is))) return true;
    if (was.type !== 'call' || is.type !== 'call' || lacksResult(was)) return false;
    // The gate now lets through what it once stopped.
    if (divergedAt && is.outcome === null) return isSameCall(is, divergedAt);
    return was.outcome !== is.outcome;
  };
  const indexes = Array.from({ length: Math.max(original.length, fork.length) }, (_, index) => index);
  const firstDifference = indexes.find((index) => differ(original[index], fork[index])) ?? null;
  if (firstDifference !== null) return { verdict: 'different', firstDifference };
  return { verdict: isOriginalCut || isForkCut ? 'same_so_far' : 'same', firstDifference };
}
