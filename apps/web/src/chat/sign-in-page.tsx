import type { ReactNode } from 'react';
import type { SignInProps } from '../shared/auth/gate.js';
import { GuestButton } from '../shared/auth/guest-button.js';
import { SignInPanel } from '../shared/auth/sign-in-panel.js';
import { TokenForm } from '../shared/auth/token-form.js';
import { useLanguage } from '../shared/language.js';
import { useSite } from '../shared/site.js';
import { AppCustomer } from './app-customer.js';
import { PageChat } from './page-chat.js';

/** For someone without a token. */
export function SignInPage({ refusal, onToken }: SignInProps): ReactNode {
  const { t } = useLanguage();
  const { guests, customers } = useSite().signIn;
  const panel = (
    <SignInPanel refusal={refusal}>
      {customers && <p>{t('signIn.atSite')}</p>}
      {guests && <GuestButton onToken={onToken} />}
      <TokenForm command="countersign token NAME" isFolded={guests || customers} onToken={onToken} />
    </SignInPanel>
  );
  return (
    <AppCustomer otherwise={panel}>
      <PageChat />
    </AppCustomer>
  );
}
