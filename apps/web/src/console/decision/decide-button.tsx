import { type ComponentProps, type KeyboardEvent, type ReactNode, use } from 'react';
import { isSendKey, isTyping } from '../keys/typing.js';
import { JustOpened } from './just-opened.js';

export const HOW_TO_DECIDE = 'Ctrl+Enter or ⌘+Enter sends the decision.';

function ignorePress(event: KeyboardEvent): void {
  if (event.key === 'Enter' || event.key === ' ') event.preventDefault();
}

type Props = Pick<ComponentProps<'button'>, 'ref' | 'className' | 'disabled' | 'aria-keyshortcuts' | 'children'> & {
  onDecide: () => void;
};

/**
 * Every button that sends a decision. Space and Enter do not press it, and it submits no form, so no prose can. A
 * click that is repeated, at once or out of impatience, is ignored, since the next card may have opened under it.
 */
export function DecideButton({ onDecide, ...props }: Props): ReactNode {
  const isJustOpened = use(JustOpened);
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
      aria-disabled={isJustOpened || undefined}
      aria-description={HOW_TO_DECIDE}
      onKeyDown={onKeyDown}
      onKeyUp={ignorePress}
      onClick={({ detail }) => detail < 2 && !isJustOpened && onDecide()}
    />
  );
}
