import { Any, type SelectQueryBuilder } from 'typeorm';
import { type ApprovalQuery, emailOf, type Page, searchPatternsOf, type User } from '@app/protocol';
import type { Database } from '../database/database.js';
import { ApprovalRow } from '../entities/approval.entity.js';
import { SCHEMA } from '../entities/columns.js';
import { firstIdAt, isId } from '../ids.js';
import { foldedOnce } from '../search/folded.js';
import { readPage, whereEqual } from './paging.js';
import { ownedBy, type Visibility } from './visibility.js';

const voteOf = ({ id, issuer }: Pick<User, 'id' | 'issuer'>): string => JSON.stringify([{ by: { id, issuer } }]);

/** `whyNotDecider` and `hasVoted` of the protocol, as SQL. */
function decidableBy(query: SelectQueryBuilder<ApprovalRow>, user: User): string {
  const own = ownedBy(query, user);
  const confirms = `(a.action = 'confirm' AND ${own})`;
  if (!user.roles.includes('reviewer')) return confirms;
  query.setParameters({ held: user.roles, vote: voteOf(user), email: emailOf(user) ?? null });
  const votedElsewhere = `EXISTS (SELECT FROM json_array_elements(a.votes) cast_vote
    WHERE lower(cast_vote->>'email') = lower(:email) AND cast_vote->'by'->>'issuer' <> :viewerIssuer)`;
  const hasRole = `(json_array_length(a.roles) = 0 OR jsonb_exists_any(CAST(a.roles AS jsonb), :held))`;
  return `(${confirms} OR a.action = 'review' AND NOT ${own} AND ${hasRole} AND NOT CAST(a.votes AS jsonb) @> :vote AND NOT ${votedElsewhere})`;
}

/** Without JSON's escapes. `jsonb` puts a space after each comma, so that `[40,50]` does not read as one amount. */
const textOf = (json: string): string =>
  String.raw`regexp_replace(CAST(CAST(${json} AS jsonb) AS text), '\\(["\\])', '\1', 'g')`;

/** A match would give away what it was found in, so these look only at approvals of which the viewer has the staff's view. */
function search(
  query: SelectQueryBuilder<ApprovalRow>,
  { viewer, scope }: Visibility,
  { decidedBy, text }: ApprovalQuery,
): void {
  if (scope !== 'all' && (decidedBy ?? text)) query.andWhere(`NOT ${ownedBy(query, viewer)}`);
  if (decidedBy)
    query.andWhere('CAST(a.votes AS jsonb) @> :decider', { decider: JSON.stringify([{ by: { id: decidedBy } }]) });
  if (!text) return;
  const name = `(SELECT s."user"->>'name' FROM ${SCHEMA}.sessions s WHERE s.id = a."sessionId")`;
  const voters = `(SELECT string_agg(concat_ws(' ', vote->'by'->>'name', vote->>'email', vote->>'reason', vote->>'note'), ' ') FROM json_array_elements(a.votes) vote)`;
  const edited = `(SELECT string_agg(${textOf(`edit->'from'`)}, ' ') FROM json_array_elements(a.edits) edit)`;
  const all = `concat_ws(' ', ${textOf('a.arguments')}, ${edited}, a.status, a.preview->>'summary', a.withheld->>'text', a.tool, a."userId", ${name}, ${voters})`;
  query.andWhere(`${foldedOnce(all)} ~ ALL (CAST(:patterns AS text[]))`, { patterns: searchPatternsOf(text) });
}

export class ApprovalRepository {
  constructor(private readonly database: Database) {}

  async find(id: string): Promise<ApprovalRow | null> {
    return isId(id) ? this.database.orm.manager.findOneBy(ApprovalRow, { id }) : null;
  }

  async findMany(ids: string[]): Promise<ApprovalRow[]> {
    if (ids.length === 0) return [];
    return this.database.orm.manager.find(ApprovalRow, { where: { id: Any(ids) }, order: { id: 'ASC' } });
  }

  /** Oldest first. */
  ofCalls(callIds: string[]): Promise<ApprovalRow[]> {
    return this.database.orm.manager.find(ApprovalRow, { where: { callId: Any(callIds) }, order: { id: 'ASC' } });
  }

  revisionsOf(ids: string[]): Promise<Pick<ApprovalRow, 'id' | 'revision'>[]> {
    return this.database.rows(`SELECT id, revision FROM ${SCHEMA}.approvals WHERE id = ANY ($1)`, [ids]);
  }

  openWithVoteOf(voter: Pick<User, 'id' | 'issuer'>): Promise<ApprovalRow[]> {
    return this.database.orm
      .createQueryBuilder(ApprovalRow, 'a')
      .where(`a.status = 'pending' AND CAST(a.votes AS jsonb) @> :vote`, { vote: voteOf(voter) })
      .getMany();
  }

  /** The approvals of a thread's calls that a person has decided, newest first. */
  decidedOn(sessionId: string, thread: string, limit: number): Promise<ApprovalRow[]> {
    return whereEqual(this.database.orm.createQueryBuilder(ApprovalRow, 'a'), { sessionId })
      .andWhere(`a.status IN ('approved', 'rejected', 'answered') AND a.kind IN ('tool', 'handoff', 'unknown_outcome')`)
      .andWhere(`(SELECT thread FROM ${SCHEMA}.calls WHERE id = a."callId") = :thread`, { thread })
      .orderBy('a.id', 'DESC')
      .limit(limit)
      .getMany();
  }

  /** Oldest first, unless the filter asks otherwise. */
  list({ viewer, scope }: Visibility & { viewer: User }, filter: ApprovalQuery): Promise<Page<ApprovalRow>> {
    const { status, kind, sessionId, userId, issuer, tool, from, to, decidable, open, order } = filter;
    const query = whereEqual(this.database.orm.createQueryBuilder(ApprovalRow, 'a'), {
      status,
      kind,
      sessionId,
      userId,
      issuer,
      tool,
    });
    if (from) query.andWhere('a.id >= :from', { from: firstIdAt('apr', Date.parse(from)) });
    if (to) query.andWhere('a.id < :to', { to: firstIdAt('apr', Date.parse(to)) });
    search(query, { viewer, scope }, filter);
    if (scope === 'own') query.andWhere(`${ownedBy(query, viewer)} AND a.kind <> 'sample'`);
    if (scope === 'reviewed') query.andWhere(`NOT (${ownedBy(query, viewer)} AND a.kind = 'sample')`);
    if (decidable) query.andWhere(`a.status = 'pending' AND ${decidableBy(query, viewer)}`);
    if (open !== undefined) query.andWhere(`a.status ${open ? '=' : '<>'} 'pending'`);
    return readPage(query, filter, order === 'newest' ? 'DESC' : 'ASC');
  }
}
