import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inject, onTestFinished } from 'vitest';
import { freePort } from '../support/loopback.js';
import { runOnPort } from './nodes.js';

/** The same database through PgBouncer in transaction mode, until the test ends. */
export async function behindPooler(direct: { url: string }): Promise<{ url: string }> {
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), 'countersign-pooler-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const settings = [
    '[databases]',
    `* = host=127.0.0.1 port=${new URL(direct.url).port} user=postgres`,
    '[pgbouncer]',
    ...Object.entries({
      listen_addr: '127.0.0.1',
      listen_port: port,
      unix_socket_dir: '',
      auth_type: 'any',
      pool_mode: 'transaction',
    }).map((entry) => entry.join(' = ')),
  ];
  writeFileSync(join(folder, 'pooler.ini'), settings.join('\n'));
  await runOnPort(
    inject('pgbouncer') ?? '',
    [...(process.getuid?.() === 0 ? ['-u', 'postgres'] : []), join(folder, 'pooler.ini')],
    port,
  );
  return { url: Object.assign(new URL(direct.url), { port }).href };
}
