import type { Outcome } from '@app/protocol';
import { type CallRow, type Draft, MAIN_THREAD } from '@app/store';
import { isStep } from './workflow-progress.js';
import { notices } from './notices.js';

/*
 * An inner agent or a workflow is the holder of the writes that it makes: it alone hears how they ended. So they stay
 * among the session's live calls until it has finished. If it never does, they answer whoever asks for them next.
 */

const EFFECTIVE: (Outcome | null)[] = ['ok', 'marked_done', 'check_failed', 'output_blocked'];

export const tookEffect = ({ kind, effect, outcome }: CallRow): boolean =>
  kind === 'tool' && (effect === 'write' || effect === 'idempotent') && EFFECTIVE.includes(outcome);

/** Who knows of a write, once it or the call that it was part of has been told in its thread. */
function hearerOf(draft: Draft, call: CallRow): CallRow['told'] {
  if (!call.gated?.hasHolder) return 'outcome';
  return call.thread !== MAIN_THREAD || isStep(draft, call.id) ? 'holder' : 'nobody';
}

function setHearer(draft: Draft, call: CallRow, hearer: CallRow['told']): void {
  call.told = hearer;
  if (hearer === 'outcome' && !isStep(draft, call.id)) call.result = null;
}

/** For a call whose outcome has just gone into its history. */
export function noteHeard(draft: Draft, call: CallRow): void {
  setHearer(draft, call, tookEffect(call) ? hearerOf(draft, call) : 'outcome');
}

const heldIn = (draft: Draft, thread: string): CallRow[] =>
  draft.calls.filter((call) => call.thread === thread && call.told === 'holder');

/** For a workflow that has ended. One inside a call passes its writes on when that call settles. */
export function releaseWrites(draft: Draft, thread: string, isFinished: boolean): void {
  if (isFinished && thread !== MAIN_THREAD) return;
  for (const write of heldIn(draft, thread)) setHearer(draft, write, isFinished ? 'outcome' : 'nobody');
}

/** For a call that has settled. Its agent's writes go to its own holder, or else its caller is told of them. */
export function passOnWrites(draft: Draft, call: CallRow): void {
  for (const write of heldIn(draft, call.id)) {
    const hearer = call.outcome === 'ok' ? hearerOf(draft, call) : 'nobody';
    if (hearer === 'holder') write.thread = call.thread;
    setHearer(draft, write, hearer);
  }
  const unheard = draft.calls.filter((write) => write.thread === call.id && write.told === 'nobody');
  if (unheard.length > 0) call.remarks.push(notices.alreadyRan(unheard));
  // Should the caller fail too, its own caller is told in turn.
  for (const write of unheard) write.thread = call.thread;
}

/** The write that this call would repeat for someone who has not seen its result. It now counts as seen by them. */
export function takeUnheardWrite(
  draft: Draft,
  call: CallRow,
  isSame: (write: CallRow) => boolean,
): CallRow | undefined {
  const isOwn = call.thread === MAIN_THREAD && !isStep(draft, call.id);
  const write = draft.calls.find(
    (one) => one.told === 'nobody' && isSame(one) && !(isOwn && one.result?.isKnownToMain),
  );
  if (write?.result && isOwn) write.result.isKnownToMain = true;
  else if (write) Object.assign(write, { thread: call.thread, told: 'holder' });
  return write;
}
