import { Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Citation } from '@app/protocol';
import { useLanguage } from './language.js';
import './sources.css';

const WEB_ADDRESS = /^https?:\/\//i;

/** The pages that an answer cites. A title is the model's claim, so the host is always shown beside it. */
export function Sources({ sources = [] }: { sources?: readonly Citation[] }): ReactNode {
  const { t } = useLanguage();
  const links = sources.filter(({ url }) => WEB_ADDRESS.test(url) && URL.canParse(url));
  if (links.length === 0) return null;
  return (
    <ul className="citations" aria-label={t('chat.sources')}>
      {links.map(({ url, title }, index) => (
        <li key={index}>
          <a href={url} title={url} target="_blank" rel="noopener noreferrer">
            <Globe />
            {title && <bdi className="one-line">{title}</bdi>}
            <bdi className="quiet">{new URL(url).hostname.replace(/^www\./, '')}</bdi>
          </a>
        </li>
      ))}
    </ul>
  );
}
