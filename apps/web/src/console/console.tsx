import { type ReactNode, useMemo } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { useAccount } from '../shared/auth/account.js';
import { Banners } from '../shared/banners.js';
import { useSite, useTitle } from '../shared/site.js';
import { Empty, Problem } from '../shared/states.js';
import { LiveCardsProvider, useLiveCards } from './parts/live-cards.js';
import { isReviewer, wantsDecisionFrom } from './parts/rights.js';
import { noticeOfCard, useNotices } from './parts/notices.js';
import { noticesOfInbox } from './sessions/inbox-notices.js';
import { useInbox } from './sessions/use-inbox.js';
import { FailingBanner } from './settings/failing.js';
import { SECTIONS } from './shell/sections.js';
import { Sidebar } from './shell/sidebar.js';

function Workspace(): ReactNode {
  const { user, status } = useAccount();
  const { title } = useSite();
  const { data: cards } = useLiveCards();
  const waiting = useMemo(
    () => cards?.filter((card) => (isReviewer(user) ? wantsDecisionFrom(user, card) : card.status === 'pending')),
    [cards, user],
  );
  const inbox = useInbox();
  const counts = { '/': waiting?.length ?? 0, '/sessions': inbox.sessions?.length ?? 0 };
  const count = counts['/'] + counts['/sessions'];
  const sections = SECTIONS.filter(({ isFor }) => isFor(user));
  useNotices(useMemo(() => waiting?.map(noticeOfCard), [waiting]));
  useNotices(useMemo(() => inbox.sessions && noticesOfInbox(inbox.sessions), [inbox.sessions]));
  useTitle(`${count > 0 ? `(${count}) ` : ''}Console · ${title}`);

  return (
    <div className="console">
      <Sidebar sections={sections} counts={counts} />
      <div className="workspace">
        <Banners whenOffline="What you see may be out of date." />
        {inbox.error && status === 'online' && (
          <p className="banner warn" role="status">
            The count of waiting customers may be out of date. {inbox.error.message}
          </p>
        )}
        <FailingBanner />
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
