import type { Opening } from '@app/client';
import type { JsonObject, Session } from '@app/protocol';
import { isObject } from '../../embed/messages.js';
import { isSameInput } from '../same-input.js';

/** The conversation that the widget last had open, and what the host's page said then. */
export interface LastUsed extends Opening {
  sessionId: string | null;
}

export function isLastUsed(value: unknown): value is LastUsed {
  if (!isObject(value) || (value.input !== undefined && !isObject(value.input))) return false;
  return value.sessionId === null || typeof value.sessionId === 'string';
}

interface Known {
  last?: LastUsed;
  /** Whether this page's first message is on its way, or any page's waits for the customer's word. */
  isStarting: boolean;
  hasNewDraft: boolean;
  /** Undefined until they have been read. */
  sessions?: Session[];
}

/**
 * Which conversation the widget opens on this page: null for a new one, and undefined until that is known. A page that
 * gives `input` never reopens one that was about something else, or the customer would ask about the wrong order.
 */
export function reopened({ entry, input = {} }: Opening, known: Known): string | null | undefined {
  const { last, isStarting, hasNewDraft, sessions } = known;
  const fits = (itsEntry?: string | null, itsInput?: JsonObject): boolean =>
    (itsEntry ?? undefined) === entry && (Object.keys(input).length === 0 || isSameInput(input, itsInput) === true);
  if (isStarting) return null;
  if (last && fits(last.entry, last.input) && (last.sessionId || hasNewDraft)) return last.sessionId;
  if (!sessions) return undefined;
  const fitting = sessions.filter((session) => fits(session.entry, session.input));
  return fitting.toSorted((one, other) => other.updatedAt.localeCompare(one.updatedAt))[0]?.id ?? null;
}
