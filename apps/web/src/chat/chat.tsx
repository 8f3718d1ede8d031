import { MessagesSquare } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { useLanguage } from '../shared/language.js';
import { Loading } from '../shared/states.js';
import { ConversationView } from './conversation-view.js';
import { useMarkedCount } from './customer.js';
import { Header } from './header.js';
import { History } from './history.js';
import { usePlace } from './place.js';

const OwnMemories = lazy(async () => ({ default: (await import('./own-memories.js')).OwnMemories }));

export function Chat({ isVisible }: { isVisible: boolean }): ReactNode {
  const { t, tag } = useLanguage();
  const { sessionId, showsMemories } = usePlace();
  const [showsHistory, setShowsHistory] = useState(false);
  if (showsHistory && !isVisible) setShowsHistory(false);
  const elsewhere = useMarkedCount(sessionId);
  return (
    <div className="chat" data-history={showsHistory}>
      <Header>
        <button
          className="plain icon past-toggle"
          title={t('list.title')}
          aria-expanded={showsHistory}
          onClick={() => setShowsHistory(!showsHistory)}
        >
          <MessagesSquare />
          <span className="spoken">{t('list.title')}</span>
          {elsewhere > 0 && (
            <span className="tally" title={t('launcher.attention')}>
              {elsewhere.toLocaleString(tag)}
            </span>
          )}
        </button>
      </Header>
      <History onPick={() => setShowsHistory(false)} />
      {showsMemories ? (
        <Suspense fallback={<Loading />}>
          <OwnMemories />
        </Suspense>
      ) : (
        <ConversationView isVisible={isVisible && !showsHistory} />
      )}
    </div>
  );
}
