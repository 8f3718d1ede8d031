import { asText, isObject, type Outcome, type PastCall } from '@app/protocol';
import type { CallCheck, CallCheckInput } from './call-check.js';

/** Which record a call is about, and where the conversation has read it. */
interface Lookup {
  /** The tool that reads the record. */
  by: string;
  /** The argument that names the record, in both tools. */
  key: string;
}

/** An open call counts, and so does one that may have run. */
const MAY_COUNT: (Outcome | null)[] = [null, 'ok', 'unknown', 'marked_done', 'check_failed', 'output_blocked'];

const isAbout = (call: PastCall, { key }: Lookup, { args }: CallCheckInput): boolean =>
  args[key] !== undefined && asText(call.arguments[key]) === asText(args[key]);

function overRecord(
  name: string,
  lookup: Lookup,
  check: (read: PastCall, input: CallCheckInput) => true | string,
): CallCheck {
  return {
    name,
    check(input) {
      const read = input.calls.findLast(
        (call) => call.tool === lookup.by && call.outcome === 'ok' && isAbout(call, lookup, input),
      );
      return read
        ? check(read, input)
        : `The ${lookup.key} ${asText(input.args[lookup.key])} was never looked up with ${lookup.by}.`;
    },
  };
}

const fieldOf = ({ output }: PastCall, field: string): unknown => (isObject(output) ? output[field] : undefined);

/** Finds a call about a record that the conversation has never asked for. */
export function lookedUp(lookup: Lookup): CallCheck {
  return overRecord('looked-up', lookup, () => true);
}

/**
 * Finds a call whose `amount`, with those of the tool's other calls for the record, is more than the record's `total`. That
 * is a fixed figure, such as what was paid, and not what is left: a lookup may not show yet what has just been refunded.
 */
export function withinTotal({ amount, total, ...lookup }: Lookup & { amount: string; total: string }): CallCheck {
  return overRecord('within-total', lookup, (read, input) => {
    const { tool, args, calls } = input;
    const limit = fieldOf(read, total);
    if (typeof limit !== 'number') return `What ${lookup.by} gave has no ${total} to compare with.`;
    const others = calls.filter(
      (call) => call.tool === tool && MAY_COUNT.includes(call.outcome) && isAbout(call, lookup, input),
    );
    // Rounded, since 0.1 + 0.2 is more than 0.3.
    const sum = Number(
      others.reduce((so, call) => so + Number(call.arguments[amount]), Number(args[amount])).toPrecision(15),
    );
    const what =
      others.length > 0 ? `With the other calls for this ${lookup.key}, the ${amount} comes to` : `The ${amount} is`;
    return sum <= limit || `${what} ${sum}, and the ${total} that was read is ${limit}.`;
  });
}

/** Finds a call whose `argument` is not the record's `field`, such as a refund to another card than the one that paid. */
export function sameAsRecord({ argument, field, ...lookup }: Lookup & { argument: string; field: string }): CallCheck {
  return overRecord(`same-${argument}`, lookup, (read, { args }) => {
    const [given, known] = [asText(args[argument]), asText(fieldOf(read, field))];
    return given === known || `The ${argument} is ${given}, and the ${field} that was read is ${known || 'missing'}.`;
  });
}
