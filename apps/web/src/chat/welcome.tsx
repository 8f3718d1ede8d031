import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLanguage } from '../shared/language.js';
import { useSite } from '../shared/site.js';
import { useCustomer, useMarks } from './customer.js';
import { SessionLink } from './session-link.js';

const MAX_MARKED = 3;

export function Greeting(): ReactNode {
  const { t } = useLanguage();
  return <h2>{useSite().greeting ?? t('chat.greeting')}</h2>;
}

/** A new conversation, before its first message. */
export function Welcome({ onSend }: { onSend: (text: string) => void }): ReactNode {
  const { t } = useLanguage();
  const { openers } = useSite();
  const { sessions = [] } = useCustomer().list;
  const marksOf = useMarks();
  const marked = sessions.filter((session) => marksOf(session).length > 0).slice(0, MAX_MARKED);
  return (
    <div className="welcome">
      <Greeting />
      <p>{t('chat.hint')}</p>
      {openers.length > 0 && (
        <div className="openers">
          {openers.map((opener, index) => (
            <button key={index} onClick={() => onSend(opener)}>
              <bdi>{opener}</bdi>
              <ArrowRight className="directed" />
            </button>
          ))}
        </div>
      )}
      {marked.length > 0 && (
        <ul className="items marked" aria-label={t('launcher.attention')}>
          {marked.map((session) => (
            <SessionLink key={session.id} session={session} marks={marksOf(session)} />
          ))}
        </ul>
      )}
    </div>
  );
}
