import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ClientError } from '@app/client';
import { type Approval, type Decision, hasVoted, isSamePerson } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Problem } from '../../shared/states.js';
import { closingOf } from '../card/card-words.js';
import { Changes } from '../card/changes.js';
import { changesBetween } from '../card/leaves.js';
import { useLiveCards } from '../queue/live-cards.js';
import { whyNotMine } from '../rights.js';
import { ChoiceButton } from './choice-button.js';
import { type Choice, choicesFor } from './choices.js';
import { Claim } from './claim.js';
import { DecisionForm } from './decision-form.js';
import { NoteField } from './note-field.js';

const isOvertaken = (error: Error | null): boolean =>
  error instanceof ClientError && ['already_decided', 'digest_mismatch'].includes(error.code);

export function DecisionPanel({ card, onDecided }: { card: Approval; onDecided: (card: Approval) => void }): ReactNode {
  const { client, user } = useAccount();
  const queries = useQueryClient();
  const { accept } = useLiveCards();
  const [choice, setChoice] = useState<Choice>();
  const [note, setNote] = useState('');
  // The card is live. A decision names the version that this reviewer has read, not one that arrived a moment ago.
  const [read, setRead] = useState(card);

  const decide = useMutation({
    mutationFn: (decision: Omit<Decision, 'digest'>) =>
      client.approvals.decide(card.id, { ...decision, digest: read.digest ?? '', note: note.trim() || undefined }),
    onSuccess: (decided) => {
      accept(decided);
      setRead(decided);
      setChoice(undefined);
      setNote('');
    },
    onError: async (error) => {
      if (isOvertaken(error)) await queries.invalidateQueries({ queryKey: ['card', card.id] });
    },
  });
  // Given here, the callback is dropped if the reviewer has moved to another card meanwhile.
  const send = (decision: Omit<Decision, 'digest'>): void =>
    decide.mutate(decision, { onSuccess: (decided) => onDecided(decided) });
  const open = (next: Choice | undefined): void => {
    decide.reset();
    setChoice(next);
  };
  const reread = (): void => {
    open(undefined);
    setRead(card);
  };

  if (card.status !== 'pending') {
    const wasDeciding = decide.isError || (choice && !decide.isPending);
    // A decision can be stored even though its reply was lost.
    const lastVote = card.votes?.at(-1);
    if (!wasDeciding || (lastVote && isSamePerson(lastVote.by, user) && !isOvertaken(decide.error))) return null;
    return (
      <footer className="decision">
        <Problem error={{ message: `${closingOf(card)} That came first, so your decision was not recorded.` }} />
      </footer>
    );
  }

  const obstacle = whyNotMine(user, card);
  if (obstacle) return <footer className="decision quiet">{obstacle}</footer>;

  if (card.digest !== read.digest && !decide.isPending) {
    return (
      <footer className="decision">
        <div className="callout warn row spread" role="alert">
          <div className="stack tight">
            <strong>This card was edited while you had it open.</strong>
            <Changes changes={changesBetween(read.arguments, card.arguments)} />
          </div>
          <button onClick={reread}>I have read it again</button>
        </div>
      </footer>
    );
  }

  const isWaiting = hasVoted(user, card);
  const choices = choicesFor(card).filter(({ decision, form }) => !isWaiting || decision !== 'approve' || form);
  const noteField = <NoteField note={note} onChange={setNote} />;
  return (
    <footer className="decision stack">
      {choice?.form ? (
        <DecisionForm
          card={card}
          form={choice.form}
          style={choice.style}
          isSending={decide.isPending}
          onSubmit={(fields) => send({ decision: choice.decision, ...fields })}
          onCancel={() => open(undefined)}
        >
          {noteField}
          <Problem error={decide.error} />
        </DecisionForm>
      ) : (
        <>
          {isWaiting && <p>You have approved this. It needs another reviewer.</p>}
          <Problem error={decide.error} />
          <div className="row">
            {choices.map((one) => (
              <ChoiceButton
                key={one.label}
                choice={one}
                isDisabled={decide.isPending}
                onChoose={() => (one.form ? open(one) : send({ decision: one.decision }))}
              />
            ))}
            {card.action === 'review' && !isWaiting && <Claim card={card} />}
          </div>
          <details className="note">
            <summary className="quiet">{note ? 'Your note goes with your decision' : 'Add a note'}</summary>
            {noteField}
          </details>
        </>
      )}
    </footer>
  );
}
