import { ChartNoAxesColumn, CirclePause, FlaskConical, Inbox, type LucideIcon } from 'lucide-react';
import { MessagesSquare, ScrollText, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import type { User } from '@app/protocol';
import { EvalsPage } from '../evals/evals-page.js';
import { AuditPage } from '../operations/audit-page.js';
import { HoldsPage } from '../operations/holds-page.js';
import { OverviewPage } from '../overview/overview-page.js';
import { hasAccount, isAdmin, isOperator, isReviewer, seesCards } from '../parts/rights.js';
import { QueuePage } from '../queue/queue-page.js';
import { SessionsPage } from '../sessions/sessions-page.js';
import { SettingsPage } from '../settings/settings-page.js';

export interface Section {
  name: string;
  icon: LucideIcon;
  href: string;
  /** A list and its items share a pattern, so that picking an item does not mount the list again. */
  path: RegExp;
  page: () => ReactNode;
  isFor: (user: User) => boolean;
}

export const SECTIONS: Section[] = [
  { name: 'Queue', icon: Inbox, href: '/', path: /^\/(?:cards\/(?<id>[^/]+))?$/, page: QueuePage, isFor: seesCards },
  {
    name: 'Sessions',
    icon: MessagesSquare,
    href: '/sessions',
    path: /^\/sessions(?:\/(?<id>[^/]+))?$/,
    page: SessionsPage,
    isFor: isOperator,
  },
  {
    name: 'Overview',
    icon: ChartNoAxesColumn,
    href: '/overview',
    path: /^\/overview$/,
    page: OverviewPage,
    isFor: seesCards,
  },
  { name: 'Holds', icon: CirclePause, href: '/holds', path: /^\/holds$/, page: HoldsPage, isFor: seesCards },
  { name: 'Audit', icon: ScrollText, href: '/audit', path: /^\/audit$/, page: AuditPage, isFor: isOperator },
  {
    name: 'Evals',
    icon: FlaskConical,
    href: '/evals',
    path: /^\/evals(?:\/(?<tab>[^/]+))?$/,
    page: EvalsPage,
    isFor: seesCards,
  },
  {
    name: 'Settings',
    icon: Settings,
    href: '/settings',
    path: /^\/settings(?:\/(?<tab>[^/]+))?$/,
    page: SettingsPage,
    isFor: (user) => isAdmin(user) || isOperator(user) || (isReviewer(user) && hasAccount(user)),
  },
];
