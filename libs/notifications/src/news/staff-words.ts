import type { Hidden, Settings } from '@app/config';
import { type Approval, type EventData, headlineOf, type NeedsPerson, piecesOf } from '@app/protocol';

export const cardUrl = ({ publicUrl }: Settings, id: string): string | undefined =>
  publicUrl && `${publicUrl}/console/cards/${id}`;

export const sessionUrl = ({ publicUrl }: Settings, id: string): string | undefined =>
  publicUrl && `${publicUrl}/console/sessions/${id}`;

/** One line, in which what cannot be seen is named, as in the console. So it cannot pass for lines of ours. */
export function visible(text: string): string {
  const pieces = piecesOf(text.replace(/\r?\n/g, '↵'));
  return pieces.map((piece) => ('text' in piece ? piece.text : `[${piece.codePoint}]`)).join('');
}

/** Readers may be in any time zone. */
export const utcOf = (time: string): string => `${time.slice(0, 10)} ${time.slice(11, 16)} UTC`;

/** A preview's summary repeats the arguments. */
export function subjectOf(card: Approval, hide: Hidden[]): string {
  return headlineOf(hide.includes('arguments') ? { ...card, preview: null } : card);
}

export function customerOf({ kind, userName, userId }: Approval, hide: Hidden[]): string | undefined {
  return kind === 'lesson' || hide.includes('customer') ? undefined : (userName ?? userId);
}

const CAUSES: Record<NeedsPerson['cause'], string> = {
  agent_asked: 'The agent has asked for a person.',
  run_failed: 'A run has failed.',
  check_failed: 'A check has failed.',
  operator_left: 'Its operator can no longer answer.',
};

export const causeOf = ({ cause }: EventData<'session.needs_person'>): string =>
  cause ? CAUSES[cause] : 'It needs a person.';
