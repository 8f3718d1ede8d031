import { Eye } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { isSamePerson, listOf } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { useLiveCards } from '../parts/live-cards.js';
import { Presence } from './presence.js';

function useLookers(cardId: string): string[] {
  const { user } = useAccount();
  const { looks } = useLiveCards();
  return looks
    .filter(({ approvalId, by }) => approvalId === cardId && !isSamePerson(by, user))
    .map(({ by }) => by.name);
}

/** Says so at once when someone else arrives, who would otherwise not hear of us for ten seconds. */
export function useLookAt(cardId: string): void {
  const { client } = useAccount();
  const others = useLookers(cardId).length;
  useEffect(() => client.lookAt(cardId, reportError), [client, cardId, others]);
}

export function Lookers({ cardId }: { cardId: string }): ReactNode {
  const names = useLookers(cardId);
  return (
    names.length > 0 && <Presence icon={Eye}>{`${listOf(names)} ${names.length > 1 ? 'are' : 'is'} looking`}</Presence>
  );
}
