import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import type { User } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Sheet } from './sheet.js';

export interface Tab {
  name: string;
  icon: LucideIcon;
  about: string;
  isFor: (user: User) => boolean;
  view: () => ReactNode;
}

/** A section whose tabs each have a URL: its title and their name, in lower case. */
export function TabbedSheet({ title, tabs }: { title: string; tabs: Tab[] }): ReactNode {
  const { user } = useAccount();
  const { tab } = useParams<{ tab?: string }>();
  const offered = tabs.filter(({ isFor }) => isFor(user));
  const current = offered.find(({ name }) => name.toLowerCase() === tab) ?? offered[0];
  if (!current) return null;
  return (
    <Sheet title={title} about={current.about}>
      <nav className="tabs" aria-label={title}>
        {offered.map(({ name, icon: Icon }) => (
          <Link key={name} href={`/${title}/${name}`.toLowerCase()} aria-current={name === current.name && 'page'}>
            <Icon /> {name}
          </Link>
        ))}
      </nav>
      <current.view />
    </Sheet>
  );
}
