import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import { useAccount } from '../../shared/auth/account.js';
import { Sheet } from '../operations/sheet.js';
import { isAdmin, isOperator } from '../rights.js';
import { ApiKeys } from './api-keys.js';
import { Deliveries } from './deliveries.js';
import { People } from './people.js';

const TABS = [
  { name: 'People', isFor: isAdmin, view: People, about: 'Staff who sign in to this console, and their roles.' },
  {
    name: 'Keys',
    isFor: isAdmin,
    view: ApiKeys,
    about: 'A key lets a program use the API. It acts, and votes, as whoever made it.',
  },
  {
    name: 'Webhooks',
    isFor: isOperator,
    view: Deliveries,
    about: 'A delivery that fails is tried again, at ever longer intervals.',
  },
];

export function SettingsPage(): ReactNode {
  const { user } = useAccount();
  const { tab } = useParams<{ tab?: string }>();
  const tabs = TABS.filter(({ isFor }) => isFor(user));
  const current = tabs.find(({ name }) => name.toLowerCase() === tab) ?? tabs[0];
  if (!current) return null;
  return (
    <Sheet title="Settings" about={current.about}>
      <nav className="tabs" aria-label="Settings">
        {tabs.map(({ name }) => (
          <Link key={name} href={`/settings/${name.toLowerCase()}`} aria-current={name === current.name && 'page'}>
            {name}
          </Link>
        ))}
      </nav>
      <current.view />
    </Sheet>
  );
}
