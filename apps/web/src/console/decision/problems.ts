import { ClientError } from '@app/client';
import { asLabel, type FieldError } from '@app/protocol';
import { fieldErrorsOf } from '../parts/form-errors.js';

const UNANSWERED =
  'The server did not answer, so it is not known yet whether this counted. It is safe to send it again.';

export function argumentErrorsOf(error: Error | null): FieldError[] {
  return error instanceof ClientError ? (error.details.errors ?? []) : [];
}

/** What is said beside the buttons, which stay in view when a wrong field does not. */
export function problemOf(error: Error | null): { message: string } | null {
  if (error instanceof ClientError && error.isPassing) return { message: UNANSWERED };
  const said = fieldErrorsOf(error).map(({ field, message }) => {
    const [, name] = field.split('.');
    return name ? `Check “${asLabel(name)}”.` : message;
  });
  return said.length > 0 ? { message: ['Nothing was changed.', ...new Set(said)].join(' ') } : error;
}
