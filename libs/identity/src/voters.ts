import type { Settings } from '@app/config';
import type { Voters } from '@app/engine';
import { whyNotDecider } from '@app/protocol';
import type { Store } from '@app/store';
import { isAccountIssuer, mayKeepKeys, maySignIn, userOf } from './credentials.js';

/** Of someone whose token another system signed, nothing is known here but what that token said. */
export function accountVoters(store: Store, settings: Settings): Voters {
  return {
    async whyLapsed(approval, { by, keyId }) {
      const account = isAccountIssuer(by.issuer) ? await store.accounts.find(by.id) : null;
      if (account && !maySignIn(account, settings)) return 'their account is disabled';
      if (!keyId)
        return account && whyNotDecider(userOf(account), approval, false) ? 'they have lost the role' : undefined;
      if (await store.credentials.isRevoked(keyId)) return 'the key was revoked';
      return account && !mayKeepKeys(account, settings) ? "the key's maker is no longer an admin" : undefined;
    },
  };
}
