import type { ComponentProps, KeyboardEvent, ReactNode } from 'react';
import { isSendKey, isTyping } from '../keys/typing.js';

export const HOW_TO_DECIDE = 'Ctrl+Enter or ⌘+Enter sends the decision.';

function ignorePress(event: KeyboardEvent): void {
  if (event.key === 'Enter' || event.key === ' ') event.preventDefault();
}

type Props = Pick<ComponentProps<'button'>, 'ref' | 'className' | 'disabled' | 'aria-keyshortcuts' | 'children'> & {
  onDecide: () => void;
};

/**
 * Every button that sends a decision. Space and Enter do not press it, and it submits no form, so no prose can. The
 * second half of a double click is ignored, since the next card may have opened under it.
 */
export function DecideButton({ onDecide, ...props }: Props): ReactNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    ignorePress(event);
    if (!isSendKey(event.nativeEvent)) return;
    event.stopPropagation();
    if (!isTyping()) onDecide();
  };
  return (
    <button
      {...props}
      type="button"
      data-decides
      aria-description={HOW_TO_DECIDE}
      onKeyDown={onKeyDown}
      onKeyUp={ignorePress}
      onClick={({ detail }) => detail < 2 && onDecide()}
    />
  );
}
