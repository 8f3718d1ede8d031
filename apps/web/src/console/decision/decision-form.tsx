import { type KeyboardEvent, type ReactNode, type SyntheticEvent, useState } from 'react';
import type { Approval, Decision, JsonObject } from '@app/protocol';
import { Changes } from '../card/changes.js';
import { changesBetween } from '../card/leaves.js';
import type { Choice } from './choices.js';
import { ArgumentFields } from './schema-fields.js';

interface Props {
  card: Approval;
  form: NonNullable<Choice['form']>;
  style: Choice['style'];
  isSending: boolean;
  onSubmit: (fields: Pick<Decision, 'reason' | 'result' | 'arguments'>) => void;
  onCancel: () => void;
  /** Shown above the buttons. */
  children: ReactNode;
}

function bringIntoView(form: HTMLFormElement | null): void {
  form?.scrollIntoView({ block: 'nearest' });
  form?.querySelector<HTMLElement>('input, select, textarea')?.focus({ preventScroll: true });
}

export function DecisionForm({
  card,
  form,
  style = 'primary',
  isSending,
  onSubmit,
  onCancel,
  children,
}: Props): ReactNode {
  const { explanation, submit, asks, editsArguments } = form;
  const [text, setText] = useState('');
  const [edited, setEdited] = useState<JsonObject>(card.arguments ?? {});
  const changes = changesBetween(card.arguments, edited);
  const canSend = !isSending && !(editsArguments && changes.length === 0);

  const onKeyDown = ({ key, ctrlKey, metaKey, nativeEvent, currentTarget }: KeyboardEvent<HTMLFormElement>): void => {
    if (nativeEvent.isComposing) return;
    if (key === 'Escape') onCancel();
    if (key === 'Enter' && (ctrlKey || metaKey)) currentTarget.requestSubmit();
  };
  const send = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (!canSend) return;
    if (editsArguments) onSubmit({ arguments: edited });
    else onSubmit(asks && text.trim() ? { [asks.field]: text.trim() } : {});
  };

  return (
    <form ref={bringIntoView} className="stack" aria-label={submit} onSubmit={send} onKeyDown={onKeyDown}>
      <p>{explanation}</p>
      {editsArguments && <ArgumentFields schema={card.schema ?? {}} value={edited} onChange={setEdited} />}
      {changes.length > 0 && (
        <div className="callout neutral">
          <Changes changes={changes} />
        </div>
      )}
      {asks && (
        <label className="field for-model">
          {asks.label}
          <span className="quiet">The model reads this, and may repeat it to the customer.</span>
          <textarea
            dir="auto"
            required={asks.isRequired}
            maxLength={asks.field === 'reason' ? 4000 : undefined}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </label>
      )}
      {children}
      <div className="row">
        <button className={style} disabled={!canSend}>
          {submit}
        </button>
        <button type="button" onClick={onCancel}>
          Back
        </button>
      </div>
    </form>
  );
}
