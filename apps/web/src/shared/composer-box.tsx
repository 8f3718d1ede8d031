import { ArrowUp } from 'lucide-react';
import type { ClipboardEventHandler, KeyboardEvent, ReactNode, Ref } from 'react';
import { useLanguage } from './language.js';

interface Props {
  label: string;
  text: string;
  canSend: boolean;
  onChange: (text: string) => void;
  onSend: () => void;
  onPaste?: ClipboardEventHandler;
  ref?: Ref<HTMLTextAreaElement>;
  /** More buttons. */
  children?: ReactNode;
}

/** Safari ends a composition before the Enter that ends it arrives, and marks that key with this code. */
const IME_KEY_CODE = 229;

export const isComposing = (event: globalThis.KeyboardEvent): boolean =>
  event.isComposing || event.keyCode === IME_KEY_CODE;

export function ComposerBox({ label, text, canSend, onChange, onSend, onPaste, ref, children }: Props): ReactNode {
  const { t } = useLanguage();
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    if (canSend) onSend();
  };
  return (
    <div className="composer">
      <textarea
        ref={ref}
        aria-label={label}
        placeholder={label}
        dir={text ? 'auto' : undefined}
        rows={1}
        value={text}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
      {children}
      <button className="primary icon" aria-label={t('composer.send')} disabled={!canSend} onClick={onSend}>
        <ArrowUp />
      </button>
    </div>
  );
}
