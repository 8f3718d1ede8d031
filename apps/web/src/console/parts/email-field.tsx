import type { ComponentProps, ReactNode } from 'react';
import { Field } from '../../shared/field.js';

/** Not of the type `email`, with which a browser refuses or rewrites some addresses before the server can read them. */
export function EmailField(props: Omit<ComponentProps<typeof Field>, 'label'>): ReactNode {
  return (
    <Field label="Email" inputMode="email" autoCapitalize="none" autoCorrect="off" spellCheck={false} {...props} />
  );
}
