import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { MessageKey } from '@app/messages';
import type { Session } from '@app/protocol';
import { useLanguage } from '../shared/language.js';
import { Time } from '../shared/time.js';
import type { Mark } from './customer.js';
import { usePlace } from './place.js';

const MARKS: Record<Mark, [MessageKey, tone: string]> = {
  notSent: ['unsent.notSent', 'bad'],
  unread: ['list.unread', 'info'],
  waiting: ['list.waiting', 'warn'],
};

export function Marks({ marks }: { marks: Mark[] }): ReactNode {
  const { t } = useLanguage();
  return marks.map((mark) => (
    <span key={mark} className={`badge ${MARKS[mark][1]}`}>
      {t(MARKS[mark][0])}
    </span>
  ));
}

interface Props {
  session: Session;
  marks: Mark[];
  onPick?: () => void;
}

export function SessionLink({ session: { id, metadata, updatedAt }, marks, onPick }: Props): ReactNode {
  const { t } = useLanguage();
  const { sessionId, hrefOf } = usePlace();
  return (
    <li className="past-one" data-unread={marks.includes('unread')}>
      <Link href={hrefOf({ sessionId: id })} aria-current={id === sessionId && 'page'} onClick={onPick}>
        <bdi className="one-line">
          {typeof metadata.title === 'string' && metadata.title ? metadata.title : t('list.untitled')}
        </bdi>
        <span className="row quiet">
          <Time at={updatedAt} />
          <Marks marks={marks} />
        </span>
      </Link>
    </li>
  );
}
