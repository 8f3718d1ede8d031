import { ConfigError } from '@app/config';
import { type CallPattern, type Case, type Expectations, failureCodeSchema, NO_FAILURE } from '@app/protocol';
import type { LoadedCase } from '../cases/files.js';
import { patternOf } from '../cases/wording.js';

/** Why a part of a case cannot do what its author meant. */
export interface Fault {
  path: (string | number)[];
  message: string;
}

export type PlacedPattern = CallPattern & Pick<Fault, 'path'>;

const LISTS = ['calls', 'notCalls', 'onlyExpected', 'contains', 'excludes', 'judges'] as const;
const FAILURES: string[] = [NO_FAILURE, ...failureCodeSchema.options];

const fault = (check: keyof Expectations, message: string, ...inner: number[]): Fault => ({
  path: ['expect', check, ...inner],
  message: `expect.${check}: ${message}`,
});

export function patternsIn({ expect = {}, standIns }: Case): PlacedPattern[] {
  const placed = (patterns: CallPattern[] | undefined, ...path: string[]): PlacedPattern[] =>
    (patterns ?? []).map((pattern, index) => ({ ...pattern, path: [...path, index] }));
  return [
    ...placed(expect.calls, 'expect', 'calls'),
    ...placed(expect.notCalls, 'expect', 'notCalls'),
    ...placed(standIns, 'standIns'),
  ];
}

/** Imported cases have an empty `calls` beside their other checks. Beside `onlyExpected`, it forbids all of those tools. */
function emptyLists(expect: Expectations): Fault[] {
  const hasOthers = Object.entries(expect).some(([check, value]) => check !== 'calls' && value !== undefined);
  return LISTS.filter((check) => expect[check]?.length === 0 && !(check === 'calls' && hasOthers)).map((check) =>
    fault(
      check,
      `an empty list cannot fail. ${check === 'calls' ? 'To forbid a call, use `notCalls`' : 'Fill it in, or delete it'}.`,
    ),
  );
}

function blankTexts(expect: Expectations): Fault[] {
  const isBlank = (text: string): boolean => /^[\p{Zs}\p{Default_Ignorable_Code_Point}]*$/u.test(text);
  // To exclude two spaces is a check of layout.
  const isEmpty = (text: string): boolean => text === '';
  return (['contains', 'excludes', 'rubric'] as const).flatMap((check) => {
    const index = [expect[check] ?? []].flat().findIndex(check === 'excludes' ? isEmpty : isBlank);
    return index < 0 ? [] : [fault(check, 'an empty text checks nothing. Fill it in, or delete it.', index)];
  });
}

function listsInOneName({ notCalls = [], onlyExpected = [] }: Expectations): Fault[] {
  const tools = { notCalls: notCalls.map(({ tool }) => tool), onlyExpected };
  return (['notCalls', 'onlyExpected'] as const).flatMap((check) =>
    tools[check].flatMap((tool, index) =>
      /[\s,;|*(“”‘’]/.test(tool)
        ? [
            fault(
              check,
              `${JSON.stringify(tool)} is no tool's name. Give each tool by itself, as in [refund, email].`,
              index,
            ),
          ]
        : [],
    ),
  );
}

/** What matches the empty text matches every text, unless it is tied to both ends or says what must not be there. */
function uselessPattern({ matches }: Expectations): Fault[] {
  if (matches === undefined) return [];
  if (matches.includes('\b'))
    return [fault('matches', 'between double quotes, \\b is a backspace. Use single quotes, or write \\\\b.')];
  const canRefuse = /\(\?<?!|\\B/.test(matches) || (matches.includes('^') && matches.includes('$'));
  return !canRefuse && patternOf(matches).test('')
    ? [fault('matches', `/${matches.trim()}/ matches every answer, so it cannot fail. Make some part of it required.`)]
    : [];
}

function unknownFailure({ failure = NO_FAILURE }: Expectations): Fault[] {
  return FAILURES.includes(failure)
    ? []
    : [fault('failure', `no run fails with ${JSON.stringify(failure)}. Use one of these: ${FAILURES.join(', ')}.`)];
}

/** The first check that has the same result whatever the agents do, under any config. */
export function faultInChecks({ expect = {} }: Case): Fault | undefined {
  return [emptyLists, blankTexts, listsInOneName, uselessPattern, unknownFailure].flatMap((find) => find(expect))[0];
}

/** Throws a `ConfigError` with the fault's file and line, if there is a fault. */
export function refuse(one: LoadedCase, found: Fault | undefined): void {
  if (found)
    throw new ConfigError(`${one.placeOf?.(found.path) ?? one.place ?? `The case ${one.id}`}: ${found.message}`);
}
