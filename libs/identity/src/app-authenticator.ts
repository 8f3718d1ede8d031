import { z } from 'zod';
import { messageOf, type Settings, type VerifyInput } from '@app/config';
import { type Runtime, TimedOut, within } from '@app/engine';
import { type JsonObject, type User, isObject, isTooDeep, parseInput, Refusal, textSchema } from '@app/protocol';
import { toJson } from '@app/protocol';
import { type Admission, type Authenticator, type Proof, revocable } from './authenticator.js';
import { unauthenticated, userIdSchema } from './tokens/claims.js';
import { customerIssuerOf, OUR_IDS } from './tokens/customer-issuers.js';

/** Seldom, since each check may cost the app a query. */
const RECHECK_MS = 15_000;
const VERIFY_MS = 10_000;

const customerSchema = z.object({
  id: userIdSchema,
  name: textSchema(256).nullish(),
  email: textSchema(256).nullish(),
  claims: z
    .custom<object>((claims) => isObject(claims) && !isTooDeep(claims), 'must be an object of plain data')
    .nullish(),
});

/** Throws the refusal `invalid` unless `customer` is a `Customer`. */
export function userOfCustomer(customer: unknown, { issuer, idPrefix }: { issuer: string; idPrefix: string }): User {
  const isOwnId = ({ id }: { id: string }): boolean => !OUR_IDS.test(idPrefix + id);
  const checked = customerSchema.refine(isOwnId, 'The id has a form that is kept for accounts and guests.');
  const { id, name, email, claims } = parseInput(checked, customer);
  const all = toJson({ ...claims, ...(email && { email }) }) as JsonObject;
  return { id: idPrefix + id, issuer, name: name || id, roles: [], claims: all };
}

/** The customers of the builder's app, by its `verify` functions. */
export class AppAuthenticator implements Authenticator {
  private readonly entries: Settings['auth']['customers'];

  constructor(private readonly runtime: Runtime) {
    this.entries = runtime.settings.auth.customers.filter(({ verify }) => verify);
  }

  get isOn(): boolean {
    return this.entries.length > 0;
  }

  identify({ token, headers }: Proof): Promise<Admission> {
    return revocable(RECHECK_MS, async () => {
      for (const entry of this.entries) {
        const user = await this.ask(entry, { token, headers: { ...headers } });
        if (user) return { user, expiresAt: Infinity };
      }
      throw unauthenticated(token === undefined ? 'Send a token, or sign in.' : 'The token is not valid.');
    });
  }

  private async ask(
    { issuer, idPrefix, verify }: (typeof this.entries)[number],
    input: VerifyInput,
  ): Promise<User | undefined> {
    const { log } = this.runtime;
    let customer: unknown;
    try {
      customer = await within(VERIFY_MS, '`verify`', () => verify?.(input));
    } catch (error) {
      log.warn({ err: error, issuer }, '`verify` in auth.customers failed.');
      // Most JWT libraries throw for a bad token, so only silence counts as an outage.
      if (!(error instanceof TimedOut)) return undefined;
      throw new Refusal('unavailable', 'The sign-in could not be checked. Try again.', { retryAfterSeconds: 5 });
    }
    if (!customer) return undefined;
    try {
      return userOfCustomer(customer, { issuer: customerIssuerOf(issuer), idPrefix });
    } catch (error) {
      const problem = isObject(customer) ? messageOf(error) : `It gave a ${typeof customer}.`;
      // Not a refusal, which would blame the request. Its message is in ours.
      throw new Error(`\`verify\` of the issuer ${issuer} must give { id, name?, email?, claims? }. ${problem}`);
    }
  }
}
