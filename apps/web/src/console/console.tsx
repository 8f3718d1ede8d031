import { type ReactNode, useMemo } from 'react';
import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import type { User } from '@app/protocol';
import { useAccount } from '../shared/auth/account.js';
import { Banners } from '../shared/banners.js';
import { useSite, useTitle } from '../shared/site.js';
import { Empty, Problem } from '../shared/states.js';
import { EvalsPage } from './evals/evals-page.js';
import { KeyHelp } from './keys/key-help.js';
import { useKey } from './keys/use-key.js';
import { AuditPage } from './operations/audit-page.js';
import { HoldsPage } from './operations/holds-page.js';
import { OverviewPage } from './overview/overview-page.js';
import { LiveCardsProvider, useLiveCards } from './parts/live-cards.js';
import { useNotices } from './queue/notices.js';
import { QueuePage } from './queue/queue-page.js';
import { isAdmin, isOperator, isReviewer, seesCards, wantsDecisionFrom } from './parts/rights.js';
import { SessionsPage } from './sessions/sessions-page.js';
import { SettingsPage } from './settings/settings-page.js';

/** A list and its items share a pattern, so that picking an item does not mount the list again. */
const SECTIONS = [
  { name: 'Queue', href: '/', path: /^\/(?:cards\/(?<id>[^/]+))?$/, page: QueuePage, isFor: seesCards },
  {
    name: 'Sessions',
    href: '/sessions',
    path: /^\/sessions(?:\/(?<id>[^/]+))?$/,
    page: SessionsPage,
    isFor: isOperator,
  },
  { name: 'Overview', href: '/overview', path: /^\/overview$/, page: OverviewPage, isFor: seesCards },
  { name: 'Holds', href: '/holds', path: /^\/holds$/, page: HoldsPage, isFor: seesCards },
  { name: 'Audit', href: '/audit', path: /^\/audit$/, page: AuditPage, isFor: isOperator },
  { name: 'Evals', href: '/evals', path: /^\/evals(?:\/(?<tab>[^/]+))?$/, page: EvalsPage, isFor: seesCards },
  {
    name: 'Settings',
    href: '/settings',
    path: /^\/settings(?:\/(?<tab>[^/]+))?$/,
    page: SettingsPage,
    isFor: (user: User) => isAdmin(user) || isOperator(user),
  },
];

function Workspace(): ReactNode {
  const { user, signOut } = useAccount();
  const { title } = useSite();
  const [location, navigate] = useLocation();
  const { data: cards } = useLiveCards();
  const waiting = useMemo(
    () => cards?.filter((card) => (isReviewer(user) ? wantsDecisionFrom(user, card) : card.status === 'pending')),
    [cards, user],
  );
  const count = waiting?.length ?? 0;
  const sections = SECTIONS.filter(({ isFor }) => isFor(user));
  useNotices(waiting);
  useKey(
    sections.map((_section, index) => String(index + 1)),
    (key) => navigate(sections[Number(key) - 1]?.href ?? '/'),
  );
  useTitle(`${count > 0 ? `(${count}) ` : ''}Console · ${title}`);

  return (
    <div className="console">
      <header className="bar">
        <strong className="one-line">{title}</strong>
        <nav className="tabs" aria-label="Sections">
          {sections.map(({ name, href, path }) => (
            <Link key={href} href={href} aria-current={path.test(location) && 'page'}>
              {name} {href === '/' && count > 0 && <span className="badge info">{count}</span>}
            </Link>
          ))}
        </nav>
        <KeyHelp />
        <bdi className="quiet one-line" title={user.roles.join(', ')}>
          {user.name}
        </bdi>
        <button className="plain" onClick={signOut}>
          Sign out
        </button>
      </header>
      <Banners whenOffline="What you see may be out of date." />
      <Switch>
        {sections.map(({ href, path, page }) => (
          <Route key={href} path={path} component={page} />
        ))}
        <Route path="/">
          <Redirect to="/settings" replace />
        </Route>
        <Route>
          <main>
            <Empty title="There is no such page">Or it takes a role that you do not have.</Empty>
          </main>
        </Route>
      </Switch>
    </div>
  );
}

export function Console(): ReactNode {
  const { user, signOut, notSignedOut } = useAccount();
  if (SECTIONS.some(({ isFor }) => isFor(user))) {
    return (
      <LiveCardsProvider>
        <Workspace />
      </LiveCardsProvider>
    );
  }
  return (
    <main className="centred">
      <div className="panel stack sign-in">
        <h1>The console is for staff</h1>
        <p>
          You are signed in as <bdi>{user.name}</bdi>, without the reviewer, operator or admin role.
        </p>
        <Problem error={notSignedOut} />
        <button onClick={signOut}>Sign in as someone else</button>
      </div>
    </main>
  );
}
