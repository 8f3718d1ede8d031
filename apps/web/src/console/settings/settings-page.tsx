import { History, KeyRound, Mail, Send, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Tab, TabbedSheet } from '../parts/tabbed-sheet.js';
import { hasAccount, isAdmin, isOperator } from '../parts/rights.js';
import { ChangeList } from '../operations/change-list.js';
import { ApiKeys } from './api-keys.js';
import { Deliveries } from './deliveries.js';
import { OwnMail } from './own-mail.js';
import { People } from './people.js';

const TABS: Tab[] = [
  {
    name: 'People',
    icon: Users,
    isFor: isAdmin,
    view: People,
    about: 'Staff who sign in to this console, and their roles.',
  },
  {
    name: 'Keys',
    icon: KeyRound,
    isFor: isAdmin,
    view: ApiKeys,
    about: 'A key lets a program use the API. It acts, and votes, as whoever made it.',
  },
  {
    name: 'Deliveries',
    icon: Send,
    isFor: isOperator,
    view: Deliveries,
    about: 'Webhooks, chat posts and mail. One that fails is tried again, at ever longer intervals.',
  },
  {
    name: 'History',
    icon: History,
    isFor: isAdmin,
    view: () => <ChangeList />,
    about: 'Who changed people, keys, holds and lessons, when, and why.',
  },
  { name: 'Email', icon: Mail, isFor: hasAccount, view: OwnMail, about: 'Whether you get mail about cards.' },
];

export function SettingsPage(): ReactNode {
  return <TabbedSheet title="Settings" tabs={TABS} />;
}
