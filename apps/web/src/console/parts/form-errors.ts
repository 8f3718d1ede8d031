import { ClientError } from '@app/client';
import { asSentence, type FieldError } from '@app/protocol';

/** What a refusal holds against single fields. */
export function fieldErrorsOf(error: Error | null): FieldError[] {
  if (!(error instanceof ClientError)) return [];
  const { errors, field } = error.details;
  return errors ?? (field ? [{ field, message: asSentence(error.message.replace(`${field}: `, '')) }] : []);
}

export const isAbout = ({ field }: FieldError, name: string): boolean => field === name || field.startsWith(`${name}.`);

/** Shares an error out: a sentence for each of a form's fields, or else all of it as `rest`. */
export function formErrors<Name extends string>(
  error: Error | null,
  ...names: Name[]
): { of: (name: Name) => string | undefined; rest: Error | null } {
  const errors = fieldErrorsOf(error);
  const of = (name: Name): string | undefined => errors.find((one) => isAbout(one, name))?.message;
  return { of, rest: names.some(of) ? null : error };
}
