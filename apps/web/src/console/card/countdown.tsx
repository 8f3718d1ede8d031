import { Timer } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNow } from '../../shared/time.js';
import { asDuration } from '../parts/figures.js';

const SOON_SECONDS = 600;

export function Countdown({ to }: { to: string }): ReactNode {
  const seconds = Math.floor((Date.parse(to) - useNow(1000)) / 1000);
  return (
    <time
      className={`badge ${seconds < SOON_SECONDS ? 'bad' : 'neutral'}`}
      dateTime={to}
      title={new Date(to).toLocaleString()}
    >
      <Timer /> {seconds > 0 ? `${asDuration(seconds)} left` : 'Expiring'}
    </time>
  );
}
