import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { findProgram } from '../support/programs.js';
import { embeddedDatabase, scratchFolder } from '../support/database.js';
import type { Api } from '../support/api.js';
import { apiOn } from './managed.js';

const DISK_MB = 100;

/** Keeps the ids of the sessions that were acknowledged. */
class Writer {
  private readonly acknowledged: string[] = [];

  async write(api: Api) {
    const reply = await api.request('POST', '/v1/sessions', { metadata: { noise: randomBytes(1500).toString('hex') } });
    if (reply.status === 201) this.acknowledged.push(reply.body.id);
    return reply;
  }

  async expectRefusal(api: Api): Promise<void> {
    await expect
      .poll(async () => (await this.write(api)).body, { interval: 1 })
      .toMatchObject({ status: 503, detail: expect.stringContaining('disk, which may be full') });
  }

  async expectRecovery(api: Api): Promise<void> {
    await expect.poll(async () => (await this.write(api)).status).toBe(201);
    const { items } = await api.get('/v1/sessions?limit=500');
    expect(items.map(({ id }: { id: string }) => id)).toEqual(expect.arrayContaining(this.acknowledged));
  }
}

it('a full disk gets a clear error, at start-up too, and loses nothing that was acknowledged', async ({ skip }) => {
  const [directory, writer] = [await scratchFolder(), new Writer()];
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${DISK_MB}m`, 'tmpfs', directory]);
  skip(mounted.status !== 0, 'This user may not mount a file system.');
  onTestFinished(() => void execFileSync('umount', ['--lazy', directory]));
  cpSync((await embeddedDatabase()).directory, directory, { recursive: true });
  const filler = join(directory, 'filler');
  const fill = () => expect(() => writeFileSync(filler, Buffer.alloc(DISK_MB * 2 ** 20))).toThrow('ENOSPC');

  const first = await apiOn({ directory });
  await writer.write(first.api);
  fill();
  await writer.expectRefusal(first.api);
  await writer.expectRefusal(first.api);
  await first.api.get('/v1/sessions');
  rmSync(filler);
  await writer.expectRecovery(first.api);

  fill();
  await first.stop();
  await expect(apiOn({ directory: join(directory, 'another') })).rejects.toThrow(/is full\. Make room/);
  rmSync(filler);
  await writer.expectRecovery((await apiOn({ directory })).api);
});

// With no room for its log, Postgres does not refuse a statement: it stops.
it.skipIf(!findProgram(['prlimit']))('the embedded database starts again once it can write its log', async () => {
  const limitFiles = (size: string) => void execFileSync('prlimit', [`--pid=${process.pid}`, `--fsize=${size}:`]);
  const [{ api, logs }, writer] = [await apiOn(await embeddedDatabase()), new Writer()];
  await writer.write(api);
  onTestFinished(() => limitFiles('unlimited'));
  limitFiles('0');
  await writer.expectRefusal(api);
  await expect.poll(() => logs.join('\n')).toMatch(/StoreError/);
  expect([(await writer.write(api)).status, (await api.request('GET', '/healthz')).status]).toEqual([503, 200]);
  limitFiles('unlimited');
  await writer.expectRecovery(api);
});
