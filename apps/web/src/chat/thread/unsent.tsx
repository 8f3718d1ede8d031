import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { HoldReason, UnsentMessage } from '@app/client';
import { isMessageKey } from '@app/messages';
import { Bubble } from '../../shared/bubble.js';
import { type Language, useLanguage } from '../../shared/language.js';
import { useSite } from '../../shared/site.js';
import { AttachmentFace } from '../attachment-face.js';
import { limitsInWords } from '../writing/limit-words.js';

type Action = (clientId: string) => void;

interface Props {
  message: UnsentMessage;
  onRetry: Action;
  onEdit: Action;
  onDiscard: Action;
}

const reasonInWords = (reason: HoldReason | undefined, { t }: Language): string =>
  t([`unsent.${reason}`, `error.${reason}`].find(isMessageKey) ?? 'error.internal');

function Held({ message: { clientId, reason }, onRetry, onEdit, onDiscard }: Props): ReactNode {
  const language = useLanguage();
  const { t } = language;
  const limits = useSite().attachments;
  const isQuestion = reason === 'old' || reason === 'behind';
  const isAboutLimits = reason === 'file_type' || reason === 'file_size';
  return (
    <footer className={`held ${isQuestion ? 'warn' : 'bad'}`} role="alert">
      <p>
        <strong>
          <CircleAlert /> {t('unsent.notSent')}
        </strong>{' '}
        {reasonInWords(reason, language)} {isAboutLimits && limits && limitsInWords(limits, language)}
      </p>
      <div className="row">
        <button onClick={() => onRetry(clientId)}>{t(isQuestion ? 'unsent.sendNow' : 'page.retry')}</button>
        <button onClick={() => onEdit(clientId)}>{t('unsent.edit')}</button>
        <button onClick={() => onDiscard(clientId)}>{t('unsent.discard')}</button>
      </div>
    </footer>
  );
}

/** A message that the conversation does not hold yet. */
export function Unsent(props: Props): ReactNode {
  const { t } = useLanguage();
  const { text, files, status, isSaved } = props.message;
  const attached = files.length > 0 && (
    <ul className="files">
      {files.map((file) => (
        <li key={file.key}>
          <AttachmentFace file={file} />
          {status === 'sending' && (
            <progress aria-label={t('file.uploading', { name: file.name })} value={file.progress} />
          )}
        </li>
      ))}
    </ul>
  );
  const sending = status === 'sending' && (
    <footer className="quiet loading">
      {t('unsent.sending')} {!isSaved && t('unsent.notSaved')}
    </footer>
  );
  return (
    <div className="unsent" data-status={status}>
      <Bubble
        from="user"
        isBusy={status === 'sending'}
        files={attached}
        footer={status === 'held' ? <Held {...props} /> : sending}
      >
        {text}
      </Bubble>
    </div>
  );
}
