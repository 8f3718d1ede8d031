import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useLayoutEffect, useMemo } from 'react';
import { ClientError } from '@app/client';
import type { Site, SiteQuery } from '@app/protocol';
import { paint } from '../embed/colour.js';
import { customerLanguage, LanguageContext } from '../shared/language.js';
import { LastResort } from '../shared/last-resort.js';
import { SiteContext, tokenless } from '../shared/site.js';
import { Problem } from '../shared/states.js';
import { host } from './host.js';

const READ_AGAIN_MS = 4000;

function useFont(font: Site['font']): void {
  const { family, url } = font ?? {};
  useLayoutEffect(() => {
    if (!family) return undefined;
    const { style } = document.documentElement;
    const face = url && new FontFace(family, `url(${JSON.stringify(url)})`, { weight: '1 1000', display: 'swap' });
    if (face) document.fonts.add(face);
    style.setProperty('--font', JSON.stringify(family));
    return () => {
      if (face) document.fonts.delete(face);
      style.removeProperty('--font');
    };
  }, [family, url]);
}

function Dressed({ site, children }: { site: Site; children: ReactNode }): ReactNode {
  const language = useMemo(() => customerLanguage(site), [site]);
  useFont(site.font);
  useLayoutEffect(() => {
    Object.assign(document.documentElement, { lang: site.language, dir: site.direction });
    paint(document.documentElement, host?.colour, site.colours);
  }, [site]);
  return (
    <SiteContext value={site}>
      <LanguageContext value={language}>
        <LastResort>{children}</LastResort>
      </LanguageContext>
    </SiteContext>
  );
}

/** Shows nothing until it has the entry's look and words, so that no customer sees another's first. */
export function Branded({ entry, language, children }: SiteQuery & { children: ReactNode }): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: ['site', entry, language],
    queryFn: () => tokenless.site({ entry, language }),
    placeholderData: keepPreviousData,
    staleTime: 60_000,
    refetchInterval: ({ state }) => state.error instanceof ClientError && state.error.isPassing && READ_AGAIN_MS,
  });
  if (data) return <Dressed site={data}>{children}</Dressed>;
  if (!error) return null;
  return (
    <main className="centred">
      <Problem error={error} onRetry={() => void refetch()} />
    </main>
  );
}
