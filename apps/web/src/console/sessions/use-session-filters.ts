import { useEffect, useEffectEvent, useState } from 'react';
import { useLocation } from 'wouter';
import { useSearch } from 'wouter/use-browser-location';
import { failureCodeSchema, type SessionQuery, sessionStatusSchema } from '@app/protocol';
import { rangeOf } from '../parts/days.js';

const TYPING_PAUSE_MS = 250;

export const SHOWS = {
  all: 'All',
  inbox: 'For me',
  attention: 'Need a person',
  human: 'With a person',
  running: 'Running',
  waiting: 'Waiting',
  idle: 'Idle',
};

export const FOLDED_FIELDS = ['userId', 'agent', 'failure', 'metadata', 'firstDay', 'lastDay'] as const;
const FIELDS = ['show', 'search', ...FOLDED_FIELDS] as const;
export type Fields = Record<(typeof FIELDS)[number], string>;

export interface SessionFilters {
  fields: Fields;
  /** At once. */
  choose: (change: Partial<Fields>) => void;
  /** The list follows at the next pause. */
  type: (change: Partial<Fields>) => void;
  query: Partial<SessionQuery>;
  /** Added to a link, it keeps the filters. */
  search: string;
}

function fieldsIn(search: string): Fields {
  const parameters = new URLSearchParams(search);
  const fields = Object.fromEntries(FIELDS.map((name) => [name, parameters.get(name) ?? ''])) as Fields;
  return { ...fields, show: Object.hasOwn(SHOWS, fields.show) ? fields.show : 'all' };
}

function searchOf(fields: Fields): string {
  const inUse = Object.entries(fields).filter(([name, value]) => value !== (name === 'show' ? 'all' : ''));
  return inUse.length > 0 ? `?${new URLSearchParams(inUse)}` : '';
}

function queryOf({ show, search, userId, agent, failure, metadata, firstDay, lastDay }: Fields): Partial<SessionQuery> {
  return {
    order: 'wait',
    inbox: show === 'inbox' || undefined,
    needsPerson: show === 'attention' || undefined,
    status: sessionStatusSchema.safeParse(show).data,
    search: search.trim() || undefined,
    userId: userId.trim() || undefined,
    agent: agent.trim() || undefined,
    failure: failureCodeSchema.safeParse(failure).data,
    metadata: /^[^:]+:/.test(metadata) ? [metadata] : undefined,
    ...rangeOf(firstDay, lastDay),
  };
}

/** They live in the URL, so that they survive a reload and can be sent to a colleague. */
export function useSessionFilters(): SessionFilters {
  const [path, navigate] = useLocation();
  // The router's own hook decodes twice, which would spoil a search for "10%25".
  const stored = fieldsIn(useSearch());
  const [typed, setTyped] = useState<Partial<Fields>>();
  const fields = { ...stored, ...typed };
  const choose = (change: Partial<Fields>): void => {
    navigate(path + searchOf({ ...fields, ...change }), { replace: true });
    setTyped(undefined);
  };
  const onPause = useEffectEvent(choose);
  useEffect(() => {
    if (!typed) return undefined;
    const timer = setTimeout(() => onPause(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const type = (change: Partial<Fields>): void => setTyped({ ...typed, ...change });
  return { fields, choose, type, query: queryOf(stored), search: searchOf(fields) };
}
