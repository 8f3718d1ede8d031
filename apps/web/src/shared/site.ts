import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { Client } from '@app/client';
import type { Site } from '@app/protocol';
import { BASE_URL } from './base.js';

/** For what needs no sign-in, and for what the console's cookie signs. */
export const tokenless = new Client({ url: BASE_URL, cookie: 'staff' });
const UNTIL_LOADED: Site = {
  title: 'Countersign',
  notice: null,
  remembers: false,
  learns: false,
  attachments: null,
  signIn: { accounts: false, oidc: null, guests: false, customers: false },
};

export function useSiteQuery(): UseQueryResult<Site> {
  return useQuery({ queryKey: ['site'], queryFn: () => tokenless.site(), staleTime: 60_000 });
}

export function useSite(): Site {
  return useSiteQuery().data ?? UNTIL_LOADED;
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
