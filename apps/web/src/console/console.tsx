import type { ReactNode } from 'react';
import { Link, Route, Switch, useLocation } from 'wouter';
import { useAccount } from '../shared/auth/account.js';
import { Banners } from '../shared/banners.js';
import { useSite, useTitle } from '../shared/site.js';
import { Empty } from '../shared/states.js';
import { AuditPage } from './operations/audit-page.js';
import { DeliveriesPage } from './operations/deliveries-page.js';
import { HoldsPage } from './operations/holds-page.js';
import { LiveCardsProvider, useLiveCards } from './queue/live-cards.js';
import { QueuePage } from './queue/queue-page.js';
import { isOperator, isReviewer, wantsDecisionFrom } from './rights.js';
import { SessionsPage } from './sessions/sessions-page.js';

/** A list and its items share a pattern, so that picking an item does not mount the list again. */
const SECTIONS = [
  { name: 'Queue', href: '/', path: /^\/(?:cards\/(?<id>[^/]+))?$/, page: QueuePage, forReviewers: true },
  { name: 'Sessions', href: '/sessions', path: /^\/sessions(?:\/(?<id>[^/]+))?$/, page: SessionsPage },
  { name: 'Holds', href: '/holds', path: /^\/holds$/, page: HoldsPage, forReviewers: true },
  { name: 'Webhooks', href: '/webhooks', path: /^\/webhooks$/, page: DeliveriesPage },
  { name: 'Audit', href: '/audit', path: /^\/audit$/, page: AuditPage },
];

function Workspace(): ReactNode {
  const { user, signOut } = useAccount();
  const { title } = useSite();
  const [location] = useLocation();
  const { data: cards = [] } = useLiveCards();
  const count = cards.filter((card) =>
    isReviewer(user) ? wantsDecisionFrom(user, card) : card.status === 'pending',
  ).length;
  const sections = SECTIONS.filter(({ forReviewers }) => forReviewers || isOperator(user));
  useTitle(`${count > 0 ? `(${count}) ` : ''}Console · ${title}`);

  return (
    <div className="console">
      <header className="bar">
        <strong className="one-line">{title}</strong>
        <nav aria-label="Sections">
          {sections.map(({ name, href, path }) => (
            <Link key={href} href={href} aria-current={path.test(location) && 'page'}>
              {name} {href === '/' && count > 0 && <span className="badge info">{count}</span>}
            </Link>
          ))}
        </nav>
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
        <Route>
          <Empty title="There is no such page">Or it takes a role that you do not have.</Empty>
        </Route>
      </Switch>
    </div>
  );
}

export function Console(): ReactNode {
  const { user, signOut } = useAccount();
  if (isReviewer(user) || isOperator(user)) {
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
          You are signed in as <bdi>{user.name}</bdi>, without the reviewer or the operator role.
        </p>
        <button onClick={signOut}>Use another token</button>
      </div>
    </main>
  );
}
