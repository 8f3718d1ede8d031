import type { Settings } from '@app/config';
import { requireRole } from '@app/engine';
import { type Owner, Refusal, type User } from '@app/protocol';
import { userOfCustomer } from './app-authenticator.js';
import { isAccountIssuer } from './credentials.js';
import { customerIssuerOf, OUR_IDS } from './tokens/customer-issuers.js';
import { GUEST_ISSUER, OWN_ISSUER } from './tokens/tokens.js';

/**
 * The customer whom a back end names in `for`. An issuer is one of `auth.customers`, with the id that the app knows, or
 * a `user.issuer`, with the `user.id`. Any other is refused, since nobody could ever open the session.
 */
export function namedCustomer(caller: User, owner: Owner, { customers }: Settings['auth']): User {
  requireRole(caller, 'service');
  const { id, issuer = caller.issuer, name = id, email } = owner;
  const configured = customers.find((entry) => entry.issuer === owner.issuer);
  if (configured) return userOfCustomer(owner, { issuer: customerIssuerOf(issuer), idPrefix: configured.idPrefix });
  const canSignIn =
    issuer === GUEST_ISSUER || isAccountIssuer(issuer)
      ? OUR_IDS.test(id)
      : issuer === OWN_ISSUER || customers.some((entry) => customerIssuerOf(entry.issuer) === issuer);
  if (canSignIn) return { id, issuer, name, roles: [], claims: email ? { email } : {} };
  const known = [...customers.map((entry) => entry.issuer), OWN_ISSUER].join(', ');
  const problem = `nobody with this id signs in through "${issuer}". Name one of ${known}.`;
  throw new Refusal('invalid', `for.issuer: ${problem}`, { field: 'for.issuer' });
}
