import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { Client } from '@app/client';
import type { Site } from '@app/protocol';

const anonymous = new Client({ url: location.origin });
const UNTIL_LOADED: Site = { title: 'Countersign', notice: null };

export function useSite(): Site {
  return useQuery({ queryKey: ['site'], queryFn: () => anonymous.site(), staleTime: 60_000 }).data ?? UNTIL_LOADED;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title;
  }, [title]);
}
