import type { ReactNode } from 'react';
import type { SignInProps } from '../shared/auth/gate.js';
import { GuestButton } from '../shared/auth/guest-button.js';
import { SignInPanel } from '../shared/auth/sign-in-panel.js';
import { TokenForm } from '../shared/auth/token-form.js';
import { useSite } from '../shared/site.js';

export function SignInPage({ refusal, onToken }: SignInProps): ReactNode {
  const { guests } = useSite().signIn;
  return (
    <SignInPanel refusal={refusal}>
      {guests && <GuestButton onToken={onToken} />}
      <TokenForm command="countersign token NAME" isFolded={guests} onToken={onToken} />
    </SignInPanel>
  );
}
