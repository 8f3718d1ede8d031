import type { ReactNode } from 'react';
import { useNow } from '../../shared/time.js';
import { asDuration, asMoment } from '../parts/figures.js';

/** How long a customer has waited for a person, in whole minutes. */
export function Waited({ since }: { since: string }): ReactNode {
  const minutes = Math.floor((useNow() - Date.parse(since)) / 60_000);
  return (
    <time className="waited" dateTime={since} title={`Since ${asMoment(since)}`}>
      Waited {minutes < 1 ? '<1\u00a0min' : asDuration(minutes * 60)}
    </time>
  );
}
