import { cleanText, type Finding } from '@app/protocol';
import type { CallRow } from '@app/store';

/* What the model is told about a call, in place of or beside the tool's own output. */

const NOT_AGAIN = 'Do not propose it again unless the customer asks.';

const MAX_EXCERPT = 500;

const excerptOf = (text: string): string =>
  text.length > MAX_EXCERPT ? `${cleanText(text.slice(0, MAX_EXCERPT))}…` : text;

const lineOf = ({ tool, arguments: args, result }: CallRow): string =>
  `- ${tool} ${excerptOf(JSON.stringify(args))} gave ${JSON.stringify(excerptOf(result?.text ?? ''))}`;

export const notices = {
  invalid: (problem: string) => `Not run: ${problem} Correct the call.`,
  blocked: (reason: string) => `Not run: ${reason}`,
  denied: (findings: Finding[]) =>
    ['Not run: company policy does not allow this call.', ...findings.map(({ message }) => `- ${message}`)].join('\n'),
  rejected: (by: 'reviewer' | 'customer', reason?: string) =>
    `Not run: the ${by} rejected this call. ${NOT_AGAIN}${reason ? ` Their reason: ${JSON.stringify(reason)}` : ''}`,
  expired: 'Not run: nobody decided before the deadline.',
  withdrawnByCustomer: `Not run: the customer withdrew the request. ${NOT_AGAIN}`,
  withdrawnByAgent: 'Not run: you withdrew the request.',
  cancelled: 'Not run: the work was stopped before this call started.',
  unavailable: 'Not run: this action is no longer available as it was proposed.',
  serverDown: 'Not run: the system behind this tool is unavailable just now. It may work later.',
  stopped: 'Stopped: the work was called off while this call was running, so it has no result.',
  staleHandoff: 'Not done: another agent has the conversation now.',
  failed: 'The tool failed with an error.',
  gaveUp: (attempts: number, mayHaveRun: boolean) =>
    `The tool did not answer in ${attempts} attempts.${mayHaveRun ? ' It may or may not have taken effect.' : ''}`,
  noResult: (mayHaveRun: boolean) =>
    `The tool started, but its result did not come in time.${mayHaveRun ? ' It may or may not have taken effect.' : ''}`,
  failedLater: (error: string) => `The tool started, and then failed: ${error}`,
  checkFailed: (problem: string, mayHaveRun: boolean) =>
    `The tool answered, but its answer failed a check and is withheld: ${problem}` +
    (mayHaveRun ? ' The action may have taken effect, so do not repeat it. Staff have been told.' : ''),
  outputBlocked: (reason: string, hasFailed = false) =>
    `The tool ${hasFailed ? 'failed, and' : 'ran, but'} its output is withheld: ${reason}`,
  markedDone: (result: string) => `A reviewer checked, and this call did take effect.${result && ` Result: ${result}`}`,
  markedFailed: (reason?: string) =>
    `A reviewer checked, and this call did not take effect.${reason ? ` Their words: ${JSON.stringify(reason)}` : ''}`,
  agentFailed: (cause: string) =>
    `The agent behind this tool stopped before it finished (${cause}). Part of its work may be done.`,
  alreadyRan: (writes: CallRow[]) =>
    ['These calls of that agent did take effect. Do not have them made again:', ...writes.map(lineOf)].join('\n'),
  ranBefore:
    'This call was not run now. An earlier attempt at this work had run it already, and the result is from then.',
  edited: (args: unknown) => `A reviewer changed the arguments to ${JSON.stringify(args)}.`,
  rewritten: (args: unknown) => `A guardrail changed the arguments to ${JSON.stringify(args)}.`,
  lastRepeat: 'You have made this same call several times. Making it once more will end the run.',
  duplicate: (first: CallRow) =>
    `No new call was made: this is the same as, or was part of, call ${first.wireId}. ${statusNoticeOf(first)}`,
};

/** Where a call stands, for a model that has not seen its outcome. */
export function statusNoticeOf({ status, outcome }: CallRow): string {
  if (status === 'settled') return `That call has ended (${outcome}); its result is given separately.`;
  const standing = {
    proposed: 'It has not run yet.',
    pending: 'It is waiting for a person to approve it. It has NOT been done.',
    ready: 'It may go ahead, but has NOT been done yet.',
    waiting: 'It is approved, but has NOT been done: the system behind it is down. It will run when that is back.',
    running: 'It has started, and has not finished.',
    delegated: 'It has started, and has not finished.',
    deferred: 'It has started, and its result has not come yet.',
    unknown: 'It was cut off, and may or may not have taken effect. A person is checking.',
    withheld: 'It ran, and a person is checking its output.',
  }[status];
  return `${standing} Do not call it again: you will be told the outcome.`;
}
