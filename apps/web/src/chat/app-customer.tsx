import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useCallback, useEffect } from 'react';
import { Client, ClientError } from '@app/client';
import { SignedIn } from '../shared/auth/signed-in.js';
import { BASE_URL } from '../shared/base.js';
import { useSite } from '../shared/site.js';
import { Loading, Problem } from '../shared/states.js';
import { noteCookie } from './belongings.js';

/** The app tells us nothing when its customer signs out, or another signs in. */
const LOOK_AGAIN_MS = 10_000;

const byCookie = new Client({ url: BASE_URL, cookie: 'customer' });

async function whoseCookie(): Promise<string | null> {
  try {
    return (await byCookie.me()).id;
  } catch (error) {
    if (error instanceof ClientError && error.code === 'unauthenticated') return null;
    throw error;
  }
}

/** Shows its children to the customer whom the app's own cookie names, and `otherwise` to anyone else. */
export function AppCustomer({ otherwise, children }: { otherwise: ReactNode; children: ReactNode }): ReactNode {
  const isEnabled = useSite().signIn.customers;
  const {
    data: person,
    error,
    isLoading,
    refetch,
  } = useQuery({
    queryKey: ['app customer'],
    queryFn: whoseCookie,
    enabled: isEnabled,
    refetchInterval: LOOK_AGAIN_MS,
    gcTime: 0,
  });
  const lookAgain = useCallback(() => void refetch(), [refetch]);

  useEffect(() => {
    if (!isEnabled) return undefined;
    addEventListener('focus', lookAgain);
    return () => removeEventListener('focus', lookAgain);
  }, [isEnabled, lookAgain]);

  useEffect(() => {
    if (person !== undefined) noteCookie(person);
  }, [person]);

  if (person) {
    return (
      <SignedIn key={person} customerId={person} onRefusal={lookAgain}>
        {children}
      </SignedIn>
    );
  }
  if (isLoading) return <Loading />;
  if (!error || person === null) return otherwise;
  return (
    <main className="centred">
      <Problem error={error} onRetry={lookAgain} />
    </main>
  );
}
