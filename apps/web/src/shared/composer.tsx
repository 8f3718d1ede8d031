import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ComposerBox } from './composer-box.js';
import { Problem } from './states.js';

interface Props {
  label: string;
  /** If it rejects, the text goes back into the box. */
  onSend: (text: string) => Promise<unknown>;
}

/** For staff. A customer's text is kept in their outbox. */
export function Composer({ label, onSend }: Props): ReactNode {
  const [text, setText] = useState('');
  const sending = useMutation({
    mutationFn: onSend,
    onError: (_error, unsent) => setText((since) => (since ? `${unsent}\n${since}` : unsent)),
  });
  const send = (): void => {
    sending.mutate(text.trim());
    setText('');
  };
  const canSend = text.trim() !== '' && !sending.isPending;
  return (
    <div className="stack tight">
      <Problem error={sending.error} />
      <ComposerBox label={label} text={text} canSend={canSend} onChange={setText} onSend={send} />
    </div>
  );
}
