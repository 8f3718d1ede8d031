import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, readdir, realpath, rm, symlink } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorCode, noRoomIn, StoreError } from './store-error.js';

/*
 * PGlite loses data when two processes open one directory. A holder listens on a socket in the directory, which the
 * kernel closes when it dies and keeps open while it is merely frozen. Process ids and file ages promise neither.
 * Each contender listens first and looks for others second, so two can both lose but never both win.
 */

export interface DirectoryLock {
  announce(url: string): void;
  release(): Promise<void>;
}

const LOCK_FILE = /^lock-[0-9a-f]+$/;
const MAX_DIRECTORY_BYTES = 80;
const ANSWER_TIMEOUT_MS = 2000;

/** A socket's path may be about 100 bytes long, so a deep directory is reached through a link. */
async function withShortPath<Result>(directory: string, use: (path: string) => Promise<Result>): Promise<Result> {
  const real = await realpath(directory);
  if (Buffer.byteLength(real) <= MAX_DIRECTORY_BYTES || process.platform === 'win32') return use(real);
  const parent = await mkdtemp(join(tmpdir(), 'cs-'));
  try {
    await symlink(real, join(parent, 'd'));
    return await use(join(parent, 'd'));
  } finally {
    await rm(parent, { recursive: true });
  }
}

/** Windows has no socket files. Its pipes are exclusive by name, so one name per directory is the whole lock. */
function pipeOf(directory: string): string {
  return `\\\\.\\pipe\\countersign-${createHash('sha256').update(directory).digest('hex')}`;
}

/** What the holder says: its server's URL or nothing. Undefined when it is dead. */
function ask(path: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    let answer = '';
    const socket = connect(path).setEncoding('utf8');
    socket.setTimeout(ANSWER_TIMEOUT_MS, () => socket.destroy());
    socket.on('data', (text: string) => (answer += text));
    socket.on('error', (error) =>
      resolve(['ECONNREFUSED', 'ENOENT'].includes(errorCode(error) ?? '') ? undefined : ''),
    );
    socket.on('close', () => resolve(answer));
  });
}

async function lockFiles(path: string): Promise<string[]> {
  return (await readdir(path)).filter((name) => LOCK_FILE.test(name)).map((name) => join(path, name));
}

/** The URL of the server that holds this data directory, if one does. */
export async function findRunningServer(directory: string): Promise<string | undefined> {
  if (!existsSync(directory)) return undefined;
  return withShortPath(directory, async (path) => {
    const sockets = process.platform === 'win32' ? [pipeOf(path)] : await lockFiles(path);
    return (await Promise.all(sockets.map(ask))).find(Boolean);
  });
}

export async function lockDirectory(directory: string): Promise<DirectoryLock> {
  const name = `lock-${randomBytes(6).toString('hex')}`;
  let url = '';
  // An asker that hangs up early has learnt all it wanted: that the holder lives.
  const server = createServer((socket) => socket.on('error', () => socket.destroy()).end(url)).unref();
  const release = async (): Promise<void> => {
    server.close();
    await rm(join(directory, name), { force: true });
  };
  const inUse = (holder = ''): StoreError =>
    new StoreError(
      `${directory} is in use by another Countersign process${holder && ` at ${holder}`}. Stop it, pass another --data-dir (\`dataDir\` in a program), or set DATABASE_URL to run several.`,
    );

  await withShortPath(directory, async (path) => {
    const own = process.platform === 'win32' ? pipeOf(path) : join(path, name);
    await once(server.listen(own), 'listening').catch((error: unknown) => {
      if (errorCode(error) === 'EADDRINUSE') throw inUse();
      if (errorCode(error) === 'ENOSPC') throw noRoomIn(directory, error);
      throw new StoreError(`Cannot lock ${directory} (${errorCode(error)}). Pass a --data-dir on a local disk.`);
    });
    for (const other of (await lockFiles(path)).filter((file) => file !== own)) {
      const holder = await ask(other);
      if (holder !== undefined) {
        await release();
        throw inUse(holder);
      }
      await rm(other, { force: true });
    }
  });
  return { announce: (announced) => void (url = announced), release };
}
