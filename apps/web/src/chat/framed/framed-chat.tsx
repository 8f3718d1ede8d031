import { type ReactNode, useCallback, useEffect, useState, useSyncExternalStore } from 'react';
import type { User } from '@app/protocol';
import type { View } from '../../embed/messages.js';
import { GuestButton } from '../../shared/auth/guest-button.js';
import { signOuts } from '../../shared/auth/sign-outs.js';
import { SignedIn } from '../../shared/auth/signed-in.js';
import { UntilSignOut } from '../../shared/auth/until-sign-out.js';
import { isComposing } from '../../shared/composer-box.js';
import { useLanguage } from '../../shared/language.js';
import { useSite } from '../../shared/site.js';
import { Loading, Problem } from '../../shared/states.js';
import { AppCustomer } from '../app-customer.js';
import { Branded } from '../branded.js';
import { Header } from '../header.js';
import type { Host } from '../host.js';
import { Greeting } from '../welcome.js';
import { GuestStore } from './guest.js';
import { WidgetChat } from './widget-chat.js';

function Lobby({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="lobby">
      <Header />
      <main className="welcome">
        <Greeting />
        {children}
      </main>
    </div>
  );
}

function Nobody({ host, guest }: { host: Host; guest: GuestStore }): ReactNode {
  const { t } = useLanguage();
  const { guests } = useSite().signIn;
  useEffect(() => host.say({ countersign: 'count', count: null }), [host]);
  return <Lobby>{guests ? <GuestButton onToken={guest.keep} /> : <p>{t('signIn.atSite')}</p>}</Lobby>;
}

/** Or whoever uses this browser after the customer would find the guest's conversations. */
function WithoutGuest({ guest, children }: { guest: GuestStore; children: ReactNode }): ReactNode {
  useEffect(() => guest.forget(), [guest]);
  return children;
}

function HostsCustomer({ host, person, children }: { host: Host; person: string; children: ReactNode }): ReactNode {
  const token = useCallback(({ refused }: { refused?: string }) => host.tokenOf(person, refused), [host, person]);
  return <SignedIn token={token}>{children}</SignedIn>;
}

function Visit({ host, view }: { host: Host; view: View }): ReactNode {
  const { t } = useLanguage();
  const [guest] = useState(() => new GuestStore(host.origin));
  const guestToken = useSyncExternalStore(guest.subscribe, guest.read);
  const visitor = useSyncExternalStore(host.subscribe, () => host.visitor);
  const timesSignedOut = useSyncExternalStore(host.subscribe, () => host.signOuts);
  const chat = <WidgetChat host={host} view={view} />;

  if (visitor.kind === 'unknown') {
    const failure = { message: t('signIn.siteFailed') };
    return <Lobby>{visitor.hasFailed ? <Problem error={failure} onRetry={host.askAgain} /> : <Loading />}</Lobby>;
  }
  if (visitor.kind === 'customer') {
    return (
      <HostsCustomer key={visitor.person} host={host} person={visitor.person}>
        <UntilSignOut page="chat" since={visitor.since} onSignOut={host.dropCustomer}>
          <WithoutGuest guest={guest}>{chat}</WithoutGuest>
        </UntilSignOut>
      </HostsCustomer>
    );
  }
  const signOut = (user: User): void => {
    signOuts.chat.announce(user);
    guest.forget();
  };
  const stranger = guestToken ? (
    <SignedIn key={guestToken} token={guestToken} onRefusal={guest.forget} onSignOut={signOut}>
      {chat}
    </SignedIn>
  ) : (
    <Nobody host={host} guest={guest} />
  );
  if (host.origin !== location.origin) return stranger;
  return (
    <AppCustomer key={timesSignedOut} otherwise={stranger}>
      <WithoutGuest guest={guest}>{chat}</WithoutGuest>
    </AppCustomer>
  );
}

/** The chat inside another site. It never touches this origin's stored tokens, and uses a cookie only in the app's own pages. */
export function FramedChat({ host }: { host: Host }): ReactNode {
  const view = useSyncExternalStore(host.subscribe, () => host.view);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key === 'Escape' && !isComposing(event) && !document.querySelector('dialog[open]'))
        host.say({ countersign: 'close' });
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [host]);
  return (
    view && (
      <Branded entry={view.entry} language={view.language}>
        <Visit host={host} view={view} />
      </Branded>
    )
  );
}
