import type { Settings } from '@app/config';
import type { NodeRole, RunningServer } from '@app/server';
import { environment } from './options.js';

const LINK_LIFETIME_MS = 7 * 86_400_000;
const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|::1)$/;

/** Links that sign in, for trying things out: a customer, and as many reviewers as the largest quorum needs. */
async function trialLinks({ url, tokens }: RunningServer, { policy }: Settings): Promise<string[][]> {
  const named = policy.flatMap(({ roles = [], escalate }) => [...roles, ...(escalate?.roles ?? [])]);
  const roles = [...new Set(['reviewer', 'operator', ...named])];
  const links = [
    ['Chat', `${url}/#token=${await tokens.sign({ id: 'customer', name: 'Customer' }, LINK_LIFETIME_MS)}`],
  ];
  for (let number = 1; number <= Math.max(1, ...policy.map(({ approvals = 1 }) => approvals)); number += 1) {
    const token = await tokens.sign({ id: `reviewer-${number}`, name: `Reviewer ${number}`, roles }, LINK_LIFETIME_MS);
    links.push([number === 1 ? 'Console' : `Reviewer ${number}`, `${url}/console#token=${token}`]);
  }
  return links;
}

export async function greet(
  server: RunningServer,
  settings: Settings,
  { host, role }: { host: string; role: NodeRole },
): Promise<void> {
  if (role === 'worker') return console.log(`Countersign is working. Health checks are at ${server.url}/readyz`);
  // A deployment with a secret of its own, or one that others can reach, keeps tokens out of its logs.
  const isTrial = !environment('COUNTERSIGN_SECRET') && LOOPBACK.test(host) && !settings.publicUrl;
  const url = settings.publicUrl ?? server.url;
  const links = isTrial
    ? await trialLinks(server, settings)
    : [
        ['Chat', `${url}/`],
        ['Console', `${url}/console`],
      ];
  if (server.setupUrl) links.push(['First admin', server.setupUrl]);
  const lines = links.map(([label = '', link]) => `  ${label.padEnd(11)} ${link}`);
  const closing = isTrial ? [] : ['', 'Sign in with an account, or with a token from `countersign token`.'];
  console.log([`Countersign is ready at ${server.url}`, '', ...lines, ...closing, ''].join('\n'));
}
