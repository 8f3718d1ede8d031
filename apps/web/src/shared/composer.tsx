import { useMutation } from '@tanstack/react-query';
import { type KeyboardEvent, type ReactNode, type Ref, useState, useSyncExternalStore } from 'react';
import { Draft } from './draft.js';
import { Problem } from './states.js';

interface Props {
  label: string;
  ref?: Ref<HTMLTextAreaElement>;
  /** Without one, the text goes when the composer does. */
  draft?: Draft;
  /** If it rejects, the text goes back into the box. */
  onSend: (text: string) => Promise<unknown>;
  /** More buttons. */
  children?: ReactNode;
}

/** Safari ends a composition before the Enter that ends it arrives, and marks that key with this code. */
const IME_KEY_CODE = 229;

export function Composer({ label, ref, draft: given, onSend, children }: Props): ReactNode {
  const [draft] = useState(() => given ?? new Draft());
  const text = useSyncExternalStore(draft.subscribe, draft.read);
  const sending = useMutation({
    mutationFn: onSend,
    onError: (_error, unsent) => draft.write(draft.read() ? `${unsent}\n${draft.read()}` : unsent),
  });
  const canSend = text.trim() !== '' && !sending.isPending;

  const send = (): void => {
    if (!canSend) return;
    sending.mutate(text.trim());
    draft.write('');
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, isComposing, keyCode } = event.nativeEvent;
    if (key !== 'Enter' || shiftKey || isComposing || keyCode === IME_KEY_CODE) return;
    event.preventDefault();
    send();
  };

  return (
    <div className="stack tight">
      <Problem error={sending.error} />
      <div className="composer">
        <textarea
          ref={ref}
          aria-label={label}
          placeholder={label}
          dir="auto"
          rows={1}
          value={text}
          onChange={({ target }) => draft.write(target.value)}
          onKeyDown={onKeyDown}
        />
        {children}
        <button className="primary" disabled={!canSend} onClick={send}>
          Send
        </button>
      </div>
    </div>
  );
}
