import { Paperclip, X } from 'lucide-react';
import { type ClipboardEvent, type ReactNode, type Ref, useEffect, useEffectEvent, useRef } from 'react';
import { MAX_TEXT_LENGTH } from '@app/client';
import type { ConversationState } from '@app/react';
import { ComposerBox } from '../../shared/composer-box.js';
import { useLanguage } from '../../shared/language.js';
import { Problem } from '../../shared/states.js';
import { AttachmentFace } from '../attachment-face.js';
import { limitsInWords } from './limit-words.js';
import type { Attaching } from './use-attaching.js';

interface Props {
  chat: ConversationState;
  attaching: Attaching;
  onSend: () => void;
  ref: Ref<HTMLTextAreaElement>;
  /** More buttons. */
  children: ReactNode;
}

function AttachButton({ attaching: { limits, add } }: { attaching: Attaching }): ReactNode {
  const language = useLanguage();
  const picker = useRef<HTMLInputElement>(null);
  if (!limits) return null;
  return (
    <>
      <button
        className="plain icon"
        aria-label={language.t('file.attach')}
        title={limitsInWords(limits, language)}
        onClick={() => picker.current?.click()}
      >
        <Paperclip />
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        multiple={limits.maxPerMessage > 1}
        // An iPhone then hands over its HEIC photos as one of these.
        accept={limits.types.join()}
        onChange={({ target }) => {
          add([...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </>
  );
}

/** The draft: its files, its text, and what stands in the way of sending it. */
export function MessageBox({ chat, attaching, onSend, ref, children }: Props): ReactNode {
  const { t } = useLanguage();
  const { text, files } = chat.draft;
  const { length } = text.trim();
  const max = attaching.limits?.maxPerMessage ?? Infinity;
  const warning =
    (length > MAX_TEXT_LENGTH && t('composer.tooLong', { length, max: MAX_TEXT_LENGTH })) ||
    (files.length > max && t('file.tooMany', { max }));
  const isSendable = (length > 0 || files.length > 0) && !warning;
  const problem = warning || attaching.refusal;

  const onPaste = (event: ClipboardEvent): void => {
    const { files: pasted, types } = event.clipboardData;
    // Text copied from an office program comes with a picture of itself.
    const isRichText = types.includes('text/plain') && types.includes('text/html');
    if (!attaching.limits || pasted.length === 0 || isRichText) return;
    event.preventDefault();
    attaching.add([...pasted]);
  };
  // Where Send was pressed while a photo was being prepared.
  const waitingIn = useRef<string | null>(undefined);
  const send = (): void => {
    waitingIn.current = attaching.isPreparing ? chat.sessionId : undefined;
    if (attaching.isPreparing) return;
    attaching.dismiss();
    onSend();
  };
  const onPrepared = useEffectEvent((): void => {
    if (waitingIn.current === chat.sessionId && isSendable && !attaching.refusal) send();
    waitingIn.current = undefined;
  });
  useEffect(() => {
    if (!attaching.isPreparing) onPrepared();
  }, [attaching.isPreparing]);

  return (
    <>
      <Problem error={problem ? { message: problem } : null} />
      {files.length > 0 && (
        <ul className="files attached">
          {files.map((file) => (
            <li key={file.key}>
              <AttachmentFace file={file} />
              <button aria-label={t('file.remove', { name: file.name })} onClick={() => chat.detach(file)}>
                <X />
              </button>
            </li>
          ))}
        </ul>
      )}
      {attaching.isPreparing && <p className="quiet loading">{t('file.preparing')}</p>}
      <ComposerBox
        ref={ref}
        label={t('composer.label')}
        text={text}
        canSend={isSendable || attaching.isPreparing}
        onChange={chat.setText}
        onSend={send}
        onPaste={onPaste}
      >
        <AttachButton attaching={attaching} />
        {children}
      </ComposerBox>
    </>
  );
}
