import { Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Approval, isSamePerson } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Problem } from '../../shared/states.js';
import { useNow } from '../../shared/time.js';
import { useAction } from '../../shared/use-action.js';
import { claimantOf } from '../parts/claims.js';
import { useKey } from '../keys/use-key.js';
import { useLiveCards } from '../parts/live-cards.js';

export function Claim({ card }: { card: Approval }): ReactNode {
  const { client, user } = useAccount();
  const { accept } = useLiveCards();
  const claimant = claimantOf(card, useNow());
  const toggle = useAction({
    mutationFn: () => (claimant ? client.approvals.unclaim(card.id) : client.approvals.claim(card.id)),
    onSuccess: accept,
  });
  const isAnothers = claimant && !isSamePerson(claimant, user);
  useKey('c', () => isAnothers || toggle.isPending || toggle.mutate());
  if (isAnothers) {
    return (
      <span className="claim badge info">
        <bdi>{claimant.name}</bdi> has claimed this
      </span>
    );
  }
  return (
    <>
      <button
        className="claim plain"
        aria-keyshortcuts="c"
        title="A claim tells other reviewers that you are on it. It does not stop them."
        disabled={toggle.isPending}
        onClick={() => toggle.mutate()}
      >
        <Hand /> {claimant ? 'Give up my claim' : 'Claim'}
      </button>
      <Problem error={toggle.error} />
    </>
  );
}
