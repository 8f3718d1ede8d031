import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Failing, listOf } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Time } from '../../shared/time.js';
import { isOperator } from '../parts/rights.js';

export function placeOf({ channel, url }: Pick<Failing, 'channel' | 'url'>): string {
  if (channel === 'email') return url ? `Email to ${url.replace('mailto:', '')}` : 'Email';
  return channel === 'callback'
    ? 'The config’s callback'
    : `${channel === 'chat' ? 'The channel' : 'The webhook'} ${url}`;
}

function useFailing(everyMs: number): Failing[] {
  const { client, user } = useAccount();
  const { data } = useQuery({
    queryKey: ['deliveries', 'failing'],
    queryFn: () => client.deliveries.failing(),
    refetchInterval: everyMs,
    enabled: isOperator(user),
  });
  return data?.items ?? [];
}

export function FailingPlaces(): ReactNode {
  return useFailing(4000).map((place) => (
    <div key={`${place.channel} ${place.url}`} className="callout bad stack tight" role="status">
      <strong>
        {placeOf(place)}:{' '}
        {listOf(
          [
            place.waiting > 0 && `${place.waiting} to be tried again`,
            place.givenUp > 0 && `${place.givenUp} given up`,
          ].filter((part) => part !== false),
        )}
      </strong>
      <p>
        The oldest was made <Time at={place.since} />. The last error: {place.lastError}
      </p>
    </div>
  ));
}

/** For operators, on every page. */
export function FailingBanner(): ReactNode {
  const places = useFailing(30_000).filter(({ isLasting }) => isLasting);
  if (places.length === 0) return null;
  return (
    <p className="banner bad" role="status">
      Deliveries are failing: {listOf(places.map(placeOf))}. <Link href="/settings/deliveries">See why</Link>
    </p>
  );
}
