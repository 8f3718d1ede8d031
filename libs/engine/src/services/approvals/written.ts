import { isObject, type JsonObject, stringifyClean } from '@app/protocol';
import type { CallRow } from '@app/store';
import { isSameJson } from '../../base/digest.js';
import { type Callable, parseArguments } from '../../agents/callable.js';
import { mapValues, partOf, withDefaults, writtenOf } from '../../agents/written-form.js';

/*
 * An approval shows what the schema made of the model's arguments: 12.5 for "12.50". An edit goes through that schema again,
 * so it has to be in the form that the model wrote.
 */

function parsedBy(callable: Callable, written: unknown): JsonObject | undefined {
  const parsed = parseArguments(callable, stringifyClean(written));
  return 'problem' in parsed ? undefined : parsed.json;
}

/** Arguments that give the approval's when they are parsed. They hold its defaults where they can, so that none is made anew. */
export function editableOf(callable: Callable | undefined, call: CallRow, shown: JsonObject): JsonObject {
  const written = writtenOf(call);
  const givesShown = (one: JsonObject): boolean => !!callable && isSameJson(parsedBy(callable, one), shown);
  return [shown, withDefaults(written, shown)].find(givesShown) ?? written;
}

/** Puts each part that is as the approval shows it back as it was written. */
function restored(edited: unknown, shown: unknown, written: unknown): unknown {
  if (isSameJson(edited, shown)) return written;
  if (isObject(edited))
    return mapValues(edited, (value, key) => restored(value, partOf(shown, key), partOf(written, key)));
  if (!Array.isArray(edited) || !Array.isArray(shown) || !Array.isArray(written)) return edited;
  return edited.map((item, index) => {
    // Removing an item moves those after it.
    const found = isSameJson(item, shown[index]) ? index : shown.findIndex((one) => isSameJson(one, item));
    const at = found < 0 ? index : found;
    return restored(item, shown[at], written[at]) ?? item;
  });
}

function leavesUntouched(parsed: unknown, edited: unknown, shown: unknown): boolean {
  if (isSameJson(edited, shown)) return isSameJson(parsed, shown);
  if (typeof edited !== 'object' || edited === null) return true;
  return Object.entries(edited).every(([key, value]) =>
    leavesUntouched(partOf(parsed, key), value, partOf(shown, key)),
  );
}

/** An edit that may have been made on the approval's `arguments`, in the form that leaves its untouched parts as they are. */
export function inWrittenForm(callable: Callable, call: CallRow, shown: JsonObject, edited: JsonObject): unknown {
  const asSent = parsedBy(callable, edited);
  if (asSent && leavesUntouched(asSent, edited, shown)) return edited;
  const written = restored(edited, shown, editableOf(callable, call, shown));
  return !asSent || leavesUntouched(parsedBy(callable, written), edited, shown) ? written : edited;
}

/**
 * Whether the editor has seen every value that the tool would get: it is what they wrote, or what the approval showed for a
 * part that they left as the model wrote it. A default that is filled in, or a field that is dropped, does not count.
 */
export function isForeseen(parsed: unknown, edited: unknown, shown: unknown, written: unknown): boolean {
  if (isSameJson(edited, written) && isSameJson(parsed, shown)) return true;
  if (typeof parsed !== 'object' || parsed === null || typeof edited !== 'object' || edited === null) {
    return parsed === undefined || edited === null || parsed === edited;
  }
  return Object.entries(edited).every(([key, value]) =>
    isForeseen(partOf(parsed, key), value, partOf(shown, key), partOf(written, key)),
  );
}
