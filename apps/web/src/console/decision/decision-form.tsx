import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Approval, Decision, FieldError, JsonObject } from '@app/protocol';
import { Changes } from '../parts/changes.js';
import { changesBetween } from '../parts/leaves.js';
import { isSendKey } from '../keys/typing.js';
import type { Choice } from './choices.js';
import { DecideButton } from './decide-button.js';
import { ArgumentFields } from './schema-fields.js';

interface Props {
  schema: Approval['schema'];
  isClosed: boolean;
  /** What an edit starts from. */
  written?: JsonObject;
  /** The arguments that this reviewer has changed, with their new values. */
  ownEdits: JsonObject;
  onEdit: (ownEdits: JsonObject) => void;
  /** The answer to what the form asks. */
  text: string;
  onType: (text: string) => void;
  form: NonNullable<Choice['form']>;
  style: Choice['style'];
  /** It can still be written in, so that the focus stays where it is. */
  isBlocked: boolean;
  onSubmit: (fields: Pick<Decision, 'reason' | 'result' | 'arguments' | 'asWritten'>) => void;
  onCancel: () => void;
  /** What the server held against the arguments that were last sent. */
  errors: FieldError[];
  /** Stays in view with the buttons. */
  problem: ReactNode;
  /** More fields. */
  children: ReactNode;
}

function focusFirstField(form: HTMLFormElement | null): void {
  form?.querySelector<HTMLElement>('input, select, textarea')?.focus();
}

export function DecisionForm({
  schema,
  isClosed,
  written = {},
  ownEdits,
  onEdit,
  text,
  onType,
  form,
  style = 'primary',
  isBlocked,
  onSubmit,
  onCancel,
  errors,
  problem,
  children,
}: Props): ReactNode {
  const { explanation, submit, asks, editsArguments } = form;
  const element = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => focusFirstField(element.current), []);
  const [firstWrong] = errors;
  useLayoutEffect(() => {
    if (firstWrong) element.current?.querySelector<HTMLElement>('[aria-invalid]')?.focus();
  }, [firstWrong]);
  const edited = { ...written, ...ownEdits };
  const setEdited = (next: JsonObject): void =>
    onEdit(Object.fromEntries(Object.entries(next).filter(([key, value]) => value !== written[key])));
  const changes = editsArguments ? changesBetween(written, edited) : [];
  const canSend = !isBlocked && !(editsArguments && changes.length === 0);

  const send = (): void => {
    if (!canSend || !element.current?.reportValidity()) return;
    if (editsArguments) onSubmit({ arguments: edited, asWritten: true });
    else onSubmit(asks && text.trim() ? { [asks.field]: text.trim() } : {});
  };
  const onKeyDown = ({ nativeEvent }: KeyboardEvent): void => {
    if (nativeEvent.key === 'Escape' && !nativeEvent.isComposing) onCancel();
    if (isSendKey(nativeEvent)) send();
  };

  return (
    <form
      ref={element}
      className="stack"
      aria-label={submit}
      onSubmit={(event) => event.preventDefault()}
      onKeyDown={onKeyDown}
    >
      {/* Hidden and not removed, so that nothing moves under the pointer. */}
      <p className={isClosed ? 'unseen' : undefined}>{explanation}</p>
      {editsArguments && <ArgumentFields schema={schema ?? {}} errors={errors} value={edited} onChange={setEdited} />}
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
            onChange={({ target }) => onType(target.value)}
          />
        </label>
      )}
      {children}
      <div className="sender stack tight">
        {problem}
        <div className="row">
          <DecideButton className={style} aria-keyshortcuts="Control+Enter" disabled={!canSend} onDecide={send}>
            {submit}
          </DecideButton>
          <button type="button" onClick={onCancel}>
            Back
          </button>
        </div>
      </div>
    </form>
  );
}
