import { Client, ClientError, type ErrorCode } from '@app/client';
import { isObject } from '@app/protocol';
import { Mistake } from './mistake.js';
import { DEFAULTS, environment, type RemoteOptions } from './options.js';

const SET_URL =
  'Set COUNTERSIGN_URL or --url to the address that `countersign serve` prints. In a Nest app, include the path.';
const SET_TOKEN = 'Set COUNTERSIGN_TOKEN to an API key, or to what `countersign token NAME --roles ROLES` prints.';

/** For the refusals whose own message gives only the cause. */
const FIXES: Partial<Record<ErrorCode, string>> = {
  invalid: 'See --help.',
  too_large: 'Shorten it.',
  unauthenticated: SET_TOKEN,
  forbidden: 'Check whose COUNTERSIGN_TOKEN this is, and its roles.',
  not_found: 'Check the id against `list`.',
  digest_mismatch: '`countersign approvals show` prints it, with its new digest.',
  internal: "See the server's log.",
};

export function urlOf(options: RemoteOptions): string {
  const local = `http://${DEFAULTS.host}:${environment('PORT') ?? DEFAULTS.port}`;
  const text = options.url ?? environment('COUNTERSIGN_URL') ?? local;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new Mistake(`The server's address is not a plain http or https URL. ${SET_URL}`);
  return url.origin + url.pathname.replace(/\/$/, '');
}

function tokenOf(options: RemoteOptions): string {
  const token = (options.token ?? environment('COUNTERSIGN_TOKEN'))?.trim();
  if (!token) throw new Mistake(`There is no token. ${SET_TOKEN}`);
  if (/[^!-~]/.test(token)) throw new Mistake(`The token has a space or another stray character in it. ${SET_TOKEN}`);
  return token;
}

/** Such as ECONNREFUSED or CERT_HAS_EXPIRED, which `fetch` keeps some causes down. */
function systemCodeOf(error: unknown): string | undefined {
  if (!isObject(error)) return undefined;
  return typeof error.code === 'string' ? error.code : systemCodeOf(error.cause);
}

function explain({ code, message, cause, details }: ClientError, url: string): string {
  if (code === 'network')
    return `No Countersign server answered at ${url} (${systemCodeOf(cause) ?? 'no usable reply'}). Is it running? ${SET_URL}`;
  if (details.status) return `What answered at ${url} with status ${details.status} is not Countersign. ${SET_URL}`;
  return `${message.replace(/\.?$/, '.')} ${FIXES[code] ?? ''}`.trim();
}

/** Reaches the server that the options or the environment name. Whatever it refuses becomes a `Mistake`. */
export async function withClient<Result>(
  options: RemoteOptions,
  use: (client: Client) => Promise<Result>,
): Promise<Result> {
  const url = urlOf(options);
  const client = new Client({ url, token: tokenOf(options) });
  try {
    return await use(client);
  } catch (error) {
    throw error instanceof ClientError ? new Mistake(explain(error, url), { cause: error }) : error;
  } finally {
    client.close();
  }
}
