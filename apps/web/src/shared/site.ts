import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { createContext, use, useEffect } from 'react';
import { Client } from '@app/client';
import type { Site } from '@app/protocol';
import { BASE_URL } from './base.js';

/** For what needs no sign-in, and for what the console's cookie signs. */
export const tokenless = new Client({ url: BASE_URL, cookie: 'staff' });

const UNTIL_LOADED: Site = {
  title: 'Countersign',
  notice: null,
  logo: null,
  colours: null,
  font: null,
  greeting: null,
  openers: [],
  names: { agents: {}, tools: {}, fields: {} },
  language: 'en',
  direction: 'ltr',
  messages: {},
  remembers: false,
  learns: false,
  sendsMail: false,
  pricing: { currency: 'USD', isAnyFree: false },
  attachments: null,
  signIn: { accounts: false, resets: false, oidc: null, guests: false, customers: false },
};

/** The chat's, for its entry and its language. The console has the default one. */
export const SiteContext = createContext<Site | null>(null);

export function useSiteQuery(enabled = true): UseQueryResult<Site> {
  return useQuery({ queryKey: ['site'], queryFn: () => tokenless.site(), staleTime: 60_000, enabled });
}

export function useSite(): Site {
  const given = use(SiteContext);
  const { data } = useSiteQuery(!given);
  return given ?? data ?? UNTIL_LOADED;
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
