import type { SelectQueryBuilder } from 'typeorm';
import type { Page, PageQuery, Person } from '@app/protocol';
import type { SessionRow, Wait } from '../entities/session.entity.js';
import { fillPage } from './paging.js';

type Sessions = SelectQueryBuilder<SessionRow>;

/** A release that knows nothing of `wait` leaves it unset or stale, so it is read only through this. */
export function waitOf({ wait, attention, operator }: SessionRow): Wait | null {
  if (attention) return wait ?? { since: attention.at, unreadSeq: null };
  return (operator && wait) ?? null;
}

/* `waitOf`, as SQL. The times are ISO 8601 in UTC, which sort as text. */
const IS_WAITING = `(s.attention IS NOT NULL OR s.status = 'human' AND s.wait IS NOT NULL)`;
const SINCE = `coalesce("s"."wait"->>'since', "s"."attention"->>'at') COLLATE "C"`;

/** A condition that holds for the sessions that this person has taken over. */
export function heldBy(query: Sessions, { id, issuer }: Pick<Person, 'id' | 'issuer'>): string {
  query.setParameters({ holderId: id, holderIssuer: issuer });
  return `(s.status = 'human' AND "s"."operator"->>'id' = :holderId AND "s"."operator"->>'issuer' = :holderIssuer)`;
}

/** `isInInboxOf` of the protocol, as SQL. */
export function inInboxOf(query: Sessions, operator: Person): string {
  return `(s.attention IS NOT NULL OR s.wait IS NOT NULL AND ${heldBy(query, operator)})`;
}

/** It holds the time as well as the id, since that session may be answered before the next page is asked for. */
function cursorOf(session: SessionRow): string {
  const wait = waitOf(session);
  return wait ? `${session.id}-${Date.parse(wait.since)}` : session.id;
}

async function readByWait(query: Sessions, count: number, cursor = ''): Promise<SessionRow[]> {
  const [id, ms] = cursor.split('-');
  const others = query.clone().andWhere(`NOT ${IS_WAITING}`).orderBy('s.id', 'DESC');
  if (id && !ms) return others.andWhere('s.id < :id', { id }).limit(count).getMany();

  const waiting = query.clone().andWhere(IS_WAITING).orderBy(SINCE).addOrderBy('s.id');
  if (ms) waiting.andWhere(`(${SINCE}, s.id) > (:since, :id)`, { since: new Date(Number(ms)).toISOString(), id });
  const first = await waiting.limit(count).getMany();
  if (first.length === count) return first;
  return [...first, ...(await others.limit(count - first.length).getMany())];
}

/** Those in which a customer waits for a person, the longest wait first, and then the others, newest first. */
export async function pageByWait(query: Sessions, { cursor, limit }: PageQuery): Promise<Page<SessionRow>> {
  const { items, hasMore } = await fillPage<SessionRow>(limit, (count, last) =>
    readByWait(query, count, last ? cursorOf(last) : cursor),
  );
  const last = items.at(-1);
  return { items, nextCursor: hasMore && last ? cursorOf(last) : null };
}
