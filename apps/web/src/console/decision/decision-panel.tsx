import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import {
  type Approval,
  closingOf,
  type Decision,
  hasVoted,
  isAssent,
  isSamePerson,
  type JsonObject,
  type Person,
  type User,
  type Vote,
} from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Loaded, Problem } from '../../shared/states.js';
import { Changes } from '../parts/changes.js';
import { changesBetween } from '../parts/leaves.js';
import { useLiveCards } from '../parts/live-cards.js';
import { whyNotMine } from '../parts/rights.js';
import { useDraft } from '../parts/drafts.js';
import { ChoiceButton } from './choice-button.js';
import { type Choice, choicesFor } from './choices.js';
import { Claim } from './claim.js';
import { HOW_TO_DECIDE } from './decide-button.js';
import { DecisionForm } from './decision-form.js';
import { NoteField } from './note-field.js';
import { argumentErrorsOf, problemOf } from './problems.js';
import { useWritten } from './use-written.js';
import { Summary } from '../parts/summary.js';

/** A decision can be stored even though its reply was lost. `before` is the card that it was made on. */
function hasCounted(card: Approval, before: Approval, user: User, sent: Omit<Decision, 'digest'>): boolean {
  const isOwn = ({ by }: { by: Person }): boolean => isSamePerson(by, user);
  if (sent.arguments) return card.edits?.slice(before.edits?.length).some(isOwn) ?? false;
  const isThisVote = (vote: Vote): boolean =>
    isOwn(vote) && vote.decision === sent.decision && vote.digest === before.digest;
  const cast = [...(card.votes ?? []), ...(card.edits ?? []).flatMap(({ fallenVotes }) => fallenVotes)];
  return cast.some(isThisVote);
}

function Edited({ from, to, onRead }: { from: Approval; to: Approval; onRead: () => void }): ReactNode {
  return (
    <div className="callout warn row spread" role="alert">
      <div className="stack tight">
        <strong>This card was edited while you had it open.</strong>
        <Changes changes={changesBetween(from.arguments, to.arguments)} />
      </div>
      <button type="button" onClick={onRead}>
        I have read it again
      </button>
    </div>
  );
}

/** Whatever happens to the card, a form or a note that is open stays open, with its text and its focus. */
export function DecisionPanel({ card, onDecided }: { card: Approval; onDecided: (card: Approval) => void }): ReactNode {
  const { user } = useAccount();
  const queries = useQueryClient();
  const queue = useLiveCards();
  const [choice, setChoice] = useState<Choice>();
  const [note, changeNote] = useDraft(`${card.id}.note`);
  const [text, changeText] = useDraft(`${card.id}.${choice?.label}`);
  const [ownEdits, setOwnEdits] = useState<JsonObject>({});
  const [isNoteOpen, setIsNoteOpen] = useState(false);
  // The card is live. A decision names the version that this reviewer has read, not one that arrived a moment ago.
  const [read, setRead] = useState(card);
  const written = useWritten(read);

  const finish = (decided: Approval): void => {
    setRead(decided);
    setChoice(undefined);
    changeNote(() => '');
    changeText(() => '');
    setOwnEdits({});
    setIsNoteOpen(false);
  };
  const decide = useMutation({
    mutationFn: (decision: Omit<Decision, 'digest'>) =>
      queue.decide({ ...card, digest: read.digest }, { ...decision, note: note.trim() || undefined }),
    onSuccess: finish,
    onError: () => queries.invalidateQueries({ queryKey: ['card', card.id] }),
  });
  const isCounted = decide.isError && hasCounted(card, read, user, decide.variables);
  const onCounted = useEffectEvent(() => {
    decide.reset();
    finish(card);
    onDecided(card);
  });
  useEffect(() => {
    // oxlint-disable-next-line react/set-state-in-effect -- The news comes over the socket, and goes on to the router.
    if (isCounted) onCounted();
  }, [isCounted]);
  // Given here, the callback is dropped if the reviewer has moved to another card meanwhile.
  const send = (decision: Omit<Decision, 'digest'>): void =>
    decide.mutate(decision, { onSuccess: (decided) => onDecided(decided) });
  const open = (next: Choice | undefined): void => {
    decide.reset();
    setChoice(next);
    setOwnEdits({});
  };
  const reread = (): void => {
    decide.reset();
    setRead(card);
  };

  const isClosed = card.status !== 'pending';
  const isWriting = !!choice || isNoteOpen || (note !== '' && read.status === 'pending');
  if (isClosed && !isWriting && !decide.isError) return null;

  const obstacleOf = (): ReactNode => {
    if (decide.isPending || isCounted) return undefined;
    if (isClosed)
      return <Problem error={{ message: `${closingOf(card)} That came first, so your decision was not recorded.` }} />;
    const whyNot = whyNotMine(user, card);
    if (whyNot) return <p className="quiet">{whyNot}</p>;
    return card.digest !== read.digest && <Edited from={read} to={card} onRead={reread} />;
  };
  const obstacle = obstacleOf();
  const problem = obstacle || <Problem error={problemOf(decide.error)} />;
  const noteField = <NoteField note={note} onChange={(typed) => changeNote(() => typed)} />;

  const isEditorLate = choice?.form?.editsArguments && !written.data;
  if (choice?.form && !isEditorLate) {
    return (
      <footer className="decision stack">
        <DecisionForm
          // An edit starts again from the version that was read last, with this reviewer's own changes on top.
          key={choice.form.editsArguments ? read.digest : undefined}
          schema={read.schema}
          isClosed={isClosed}
          written={written.data?.arguments}
          ownEdits={ownEdits}
          onEdit={setOwnEdits}
          text={text}
          onType={(typed) => changeText(() => typed)}
          form={choice.form}
          style={choice.style}
          isBlocked={decide.isPending || !!obstacle}
          onSubmit={(fields) => send({ decision: choice.decision, ...fields })}
          onCancel={() => open(undefined)}
          errors={argumentErrorsOf(decide.error)}
          problem={problem}
        >
          {noteField}
        </DecisionForm>
      </footer>
    );
  }

  const isWaiting = hasVoted(user, card);
  const choices = choicesFor(card).filter(
    ({ decision, form }) => !isWaiting || !isAssent(decision) || form?.editsArguments,
  );
  const canChoose = !obstacle && !isClosed;
  return (
    <footer className="decision stack">
      {canChoose && isWaiting && (
        <p>
          You have {card.kind === 'unknown_outcome' ? 'chosen to run it again' : 'approved this'}. It needs another
          reviewer.
        </p>
      )}
      {problem}
      {isEditorLate && <Loaded query={written}>{() => null}</Loaded>}
      {canChoose && (
        <div className="choices row">
          {choices.map((one) => (
            <ChoiceButton
              key={one.label}
              choice={one}
              isDisabled={decide.isPending}
              onChoose={() => (one.form ? open(one) : send({ decision: one.decision }))}
            />
          ))}
          {decide.isPending && <span className="quiet">Sending…</span>}
        </div>
      )}
      {(canChoose || isWriting) && (
        <div className="extras">
          <details
            className="note"
            open={isNoteOpen}
            onToggle={({ currentTarget }) => {
              setIsNoteOpen(currentTarget.open);
              if (currentTarget.open) currentTarget.querySelector('textarea')?.focus();
            }}
          >
            <Summary className="quiet">
              {isClosed ? 'Your note' : note ? 'Your note goes with your decision' : 'Add a note'}
            </Summary>
            {noteField}
          </details>
          {canChoose && card.action === 'review' && !isWaiting && <Claim card={card} />}
        </div>
      )}
      <p className="quiet how-to-decide">{HOW_TO_DECIDE}</p>
    </footer>
  );
}
