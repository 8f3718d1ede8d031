import { type ReactNode, useRef } from 'react';
import { useKey } from '../keys/use-key.js';
import type { Choice } from './choices.js';

interface Props {
  choice: Choice;
  isDisabled: boolean;
  onChoose: () => void;
}

/**
 * One stray key or click decides nothing. A key opens a form, or only goes to a button that would decide at once. The
 * second half of a double click is ignored, since the next card may have opened under it.
 */
export function ChoiceButton({ choice: { key, label, style, form }, isDisabled, onChoose }: Props): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  useKey(key, () => (form ? button.current?.click() : button.current?.focus({ focusVisible: true })));
  return (
    <button
      ref={button}
      className={style}
      aria-keyshortcuts={key}
      disabled={isDisabled}
      onClick={({ detail }) => detail < 2 && onChoose()}
    >
      {label}
    </button>
  );
}
