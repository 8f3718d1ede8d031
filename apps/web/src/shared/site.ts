import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { Client } from '@app/client';
import type { Site } from '@app/protocol';

/** For what needs no sign-in, and for what the cookie signs. */
export const tokenless = new Client({ url: location.origin });
const UNTIL_LOADED: Site = {
  title: 'Countersign',
  notice: null,
  remembers: false,
  learns: false,
  signIn: { accounts: false, oidc: null, guests: false },
};

export function useSite(): Site {
  return useQuery({ queryKey: ['site'], queryFn: () => tokenless.site(), staleTime: 60_000 }).data ?? UNTIL_LOADED;
}

export function useTitle(title: string): void {
  useEffect(() => {
    const before = document.title;
    document.title = title;
    return () => {
      document.title = before;
    };
  }, [title]);
}
