import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Banners } from '../shared/banners.js';
import { useLanguage } from '../shared/language.js';
import { Memories } from '../shared/memories.js';
import { usePlace } from './place.js';

export function OwnMemories(): ReactNode {
  const { t } = useLanguage();
  const { hrefOf } = usePlace();
  return (
    <main>
      <Banners whenOffline={t('memories.offline')} />
      <Memories
        title={t('memories.title')}
        about={t('memories.about')}
        sourceOf={({ sessionId }) => <Link href={hrefOf({ sessionId })}>{t('memories.source')}</Link>}
      />
    </main>
  );
}
