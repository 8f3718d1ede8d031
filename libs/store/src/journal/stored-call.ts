import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Sql } from '../database/database.js';
import type { CallRow, Gated } from '../entities/call.entity.js';
import { SCHEMA } from '../entities/columns.js';
import type { Draft } from './draft.js';

/*
 * What the policy saw is most of a call's row, and much of that is the same from call to call: a user's claims alone can
 * take kilobytes. A call whose outcome has been told is never loaded with its session, or written, again. So its last
 * write leaves out what another place has, and `CallRepository` puts that back.
 */

type Input = Gated['input'];
type Shared = 'user' | 'session';

export interface StoredGated extends Omit<Gated, 'input'> {
  /** Without `args`, they are the call's `arguments`. */
  input: Omit<Input, Shared | 'args'> & Partial<Input>;
  /** The call of this session that has the `user` and the `session`. */
  callerIn?: string;
}

export type StoredCall = Omit<CallRow, 'gated'> & { gated: StoredGated | null };

const finalInputOf = ({ told, gated }: CallRow): Input | undefined => (told === 'outcome' ? gated?.input : undefined);

function callerDigestOf({ user, session }: Input): string {
  return createHash('sha256')
    .update(JSON.stringify([user, session]))
    .digest('base64url')
    .slice(0, 22);
}

/** In milliseconds. Until then, a node of format 1 may be reading the ledger. */
export async function wholeCallsUntil(sql: Sql): Promise<number> {
  const [set] = await sql.rows<{ value: string }>(
    `SELECT value FROM ${SCHEMA}.settings WHERE name = 'whole calls until'`,
  );
  return set ? Date.parse(set.value) : 0;
}

/** Makes the session point at a finished call that has its latest caller whole. */
export function noteCaller({ session, calls }: Draft): void {
  for (const call of calls) {
    const input = finalInputOf(call);
    const digest = input && callerDigestOf(input);
    if (digest && digest !== session.caller?.[0]) session.caller = [digest, call.id];
  }
}

export function compact(call: CallRow, { session: { caller } }: Draft): StoredCall {
  const whole = finalInputOf(call);
  if (!whole || !call.gated) return call;
  const isShared = caller && caller[1] !== call.id && caller[0] === callerDigestOf(whole);
  const input = {
    ...whole,
    ...(isDeepStrictEqual(whole.args, call.arguments) && { args: undefined }),
    ...(isShared && { user: undefined, session: undefined }),
  };
  return { ...call, gated: { ...call.gated, input, ...(isShared && { callerIn: caller[1] }) } };
}

/** `holder` is the call that its `callerIn` names, or else the call itself. */
export function restored(call: StoredCall, holder: StoredCall): CallRow {
  if (!call.gated) return { ...call, gated: null };
  const { callerIn: _callerIn, input, ...gated } = call.gated;
  const { user, session } = holder.gated?.input ?? {};
  const args = input.args ?? call.arguments;
  if (!user || !session || !args) throw new Error(`What the policy saw of ${call.id} is missing.`);
  return { ...call, gated: { ...gated, input: { ...input, args, user, session } } };
}
