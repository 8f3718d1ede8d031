import { type ReactNode, useRef } from 'react';
import { useKey } from '../keys/use-key.js';
import type { Choice } from './choices.js';
import { DecideButton } from './decide-button.js';

interface Props {
  choice: Choice;
  isDisabled: boolean;
  onChoose: () => void;
}

/** Its key opens its form, or only goes to the button if that would decide at once. */
export function ChoiceButton({
  choice: { key, label, icon: Icon, style, form },
  isDisabled,
  onChoose,
}: Props): ReactNode {
  const ref = useRef<HTMLButtonElement>(null);
  useKey(key, () => (form ? ref.current?.click() : ref.current?.focus({ focusVisible: true })));
  const children = (
    <>
      <Icon /> {label}
    </>
  );
  const props = { ref, className: style, 'aria-keyshortcuts': key, disabled: isDisabled, children };
  if (!form) return <DecideButton {...props} onDecide={onChoose} />;
  return <button {...props} onClick={({ detail }) => detail < 2 && onChoose()} />;
}
