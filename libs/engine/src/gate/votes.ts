import type { User, Vote } from '@app/protocol';
import type { ApprovalRow, Draft } from '@app/store';
import type { LoopRuntime, Runtime } from '../runtime/runtime.js';

/* A vote counts only while its voter could still cast it. */

export interface Lapse {
  vote: Vote;
  /** A sentence for staff. */
  why: string;
}

export async function lapsesOn(runtime: LoopRuntime, approval: ApprovalRow): Promise<Lapse[]> {
  const lapses: Lapse[] = [];
  for (const vote of approval.action === 'review' ? approval.votes : []) {
    const cause = await runtime.voters.whyLapsed(approval, vote);
    if (cause) lapses.push({ vote, why: `The vote of ${vote.by.name} no longer counts, because ${cause}.` });
  }
  return lapses;
}

export function dropVotes(draft: Draft, approval: ApprovalRow, lapses: Lapse[]): void {
  for (const { vote, why } of approval.status === 'pending' ? lapses : []) {
    const index = approval.votes.findIndex(({ at, by }) => at === vote.at && by.id === vote.by.id);
    if (index < 0) continue;
    approval.votes.splice(index, 1);
    approval.why = [approval.why, why].filter(Boolean).join(' ');
    draft.emit('approval.vote_dropped', {
      approvalId: approval.id,
      callId: approval.callId ?? undefined,
      by: vote.by,
      why,
    });
  }
}

/** Shows a change to someone's account or keys on the open approvals. Decisions and approved calls check for themselves. */
export async function recountVotesOf(runtime: Runtime, voter: Pick<User, 'id' | 'issuer'>): Promise<void> {
  const { approvals, journal } = runtime.store;
  for (const seen of await approvals.openWithVoteOf(voter)) {
    const lapses = await lapsesOn(runtime, seen);
    const state = lapses.length > 0 ? await journal.load(seen.sessionId) : undefined;
    if (!state) continue;
    await runtime.commit(state, (draft) => {
      const approval = draft.approvals.find(({ id }) => id === seen.id);
      if (approval) dropVotes(draft, approval, lapses);
    });
  }
}
