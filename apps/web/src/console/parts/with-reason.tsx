import { type ReactNode, useState } from 'react';
import { Field } from '../../shared/field.js';

export function ReasonField({ value, onChange }: { value: string; onChange: (value: string) => void }): ReactNode {
  return <Field label="Why, for the audit trail" dir="auto" maxLength={2000} value={value} onChange={onChange} />;
}

function focusReason(form: HTMLFormElement | null): void {
  form?.querySelector('input')?.focus();
}

interface Props {
  /** The verb on both buttons. */
  label: string;
  /** What will follow. */
  warning: string;
  isPending: boolean;
  className?: string;
  /** The form stays, with its text, unless `done` is called. */
  onConfirm: (reason: string | undefined, done: { onSuccess: () => void }) => void;
}

/** A button that first says what it will do, and asks why. */
export function WithReason({ label, warning, isPending, className, onConfirm }: Props): ReactNode {
  const [reason, setReason] = useState<string>();
  const close = (): void => setReason(undefined);
  if (reason === undefined) {
    return (
      <button className={className} disabled={isPending} onClick={() => setReason('')}>
        {label}…
      </button>
    );
  }
  return (
    <form
      ref={focusReason}
      className="with-reason stack tight"
      aria-label={label}
      action={() => onConfirm(reason.trim() || undefined, { onSuccess: close })}
    >
      <p>{warning}</p>
      <div className="fields">
        <ReasonField value={reason} onChange={setReason} />
        <button className={className} disabled={isPending}>
          {label}
        </button>
        <button type="button" className="plain" onClick={close}>
          Back
        </button>
      </div>
    </form>
  );
}
