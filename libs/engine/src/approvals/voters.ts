import { type User, type Vote, whyNotDecider } from '@app/protocol';
import type { ApprovalRow, Draft } from '@app/store';
import { isAccountIssuer, mayKeepKeys, maySignIn, userOf } from '../identity/credentials.js';
import type { LoopRuntime, Runtime } from '../runtime.js';

/* A vote counts only while its voter could still cast it. */

export interface Lapse {
  vote: Vote;
  /** A sentence for staff. */
  why: string;
}

/** Of someone whose token another system signed, nothing is known here but what that token said. */
async function whyLapsed(
  { store, settings }: LoopRuntime,
  card: ApprovalRow,
  { by, keyId }: Vote,
): Promise<string | undefined> {
  const account = isAccountIssuer(by.issuer) ? await store.accounts.find(by.id) : null;
  if (account && !maySignIn(account, settings)) return 'their account is disabled';
  if (!keyId) return account && whyNotDecider(userOf(account), card, false) ? 'they have lost the role' : undefined;
  if (await store.credentials.isRevoked(keyId)) return 'the key was revoked';
  return account && !mayKeepKeys(account, settings) ? "the key's maker is no longer an admin" : undefined;
}

export async function lapsesOn(runtime: LoopRuntime, card: ApprovalRow): Promise<Lapse[]> {
  const lapses: Lapse[] = [];
  for (const vote of card.action === 'review' ? card.votes : []) {
    const cause = await whyLapsed(runtime, card, vote);
    if (cause) lapses.push({ vote, why: `The vote of ${vote.by.name} no longer counts, because ${cause}.` });
  }
  return lapses;
}

export function dropVotes(draft: Draft, card: ApprovalRow, lapses: Lapse[]): void {
  for (const { vote, why } of card.status === 'pending' ? lapses : []) {
    const index = card.votes.findIndex(({ at, by }) => at === vote.at && by.id === vote.by.id);
    if (index < 0) continue;
    card.votes.splice(index, 1);
    card.why = [card.why, why].filter(Boolean).join(' ');
    draft.emit('approval.vote_dropped', { approvalId: card.id, callId: card.callId ?? undefined, by: vote.by, why });
  }
}

/** Shows a change to someone's account or keys on the open cards. Decisions and approved calls check for themselves. */
export async function recountVotesOf(runtime: Runtime, voter: Pick<User, 'id' | 'issuer'>): Promise<void> {
  const { approvals, journal } = runtime.store;
  for (const seen of await approvals.openWithVoteOf(voter)) {
    const lapses = await lapsesOn(runtime, seen);
    const state = lapses.length > 0 ? await journal.load(seen.sessionId) : undefined;
    if (!state) continue;
    await runtime.commit(state, (draft) => {
      const card = draft.cards.find(({ id }) => id === seen.id);
      if (card) dropVotes(draft, card, lapses);
    });
  }
}
