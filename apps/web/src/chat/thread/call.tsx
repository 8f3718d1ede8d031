import { Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CallEntry } from '@app/client';
import { useLanguage } from '../../shared/language.js';
import { Value } from '../../shared/text/value.js';

/** A call as its customer sees it: waiting for its result, or the part of that result which the builder shows. */
export function Call({ entry: { tool, deferred, ending } }: { entry: CallEntry }): ReactNode {
  const { t, toolName } = useLanguage();
  const name = toolName(tool);
  if (deferred) {
    return (
      <section className="panel request warn" aria-label={t('call.waiting')}>
        <header>
          <Hourglass /> {t('call.waiting')}
        </header>
        {name && <strong>{name}</strong>}
        <p>{t('call.waitingHint')}</p>
      </section>
    );
  }
  if (Object.keys(ending?.shown ?? {}).length === 0) return null;
  return (
    <div className="panel shown">
      {name && <strong>{name}</strong>}
      <Value value={ending?.shown} />
    </div>
  );
}
