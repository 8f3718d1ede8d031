import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { SignJWT } from 'jose';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BIN = `${ROOT}dist/apps/cli/src/main.js`;
export const SECRET = 'a-secret-that-only-these-tests-use';

export function tokenFor(id: string, roles: string[] = [], lifetime = '1h'): Promise<string> {
  return new SignJWT({ roles })
    .setProtectedHeader({ alg: 'HS256' })
    .setSubject(id)
    .setExpirationTime(lifetime)
    .sign(Buffer.from(SECRET));
}

/** This machine's variables, without those that would point a test at a real database or model. */
export function cleanEnvironment(): NodeJS.ProcessEnv {
  const isOurs = /^(COUNTERSIGN_|OPENAI_|DATABASE_URL$|REDIS_URL$|PORT$|NODE_ENV$|VITEST)/;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOurs.test(name)));
}

export interface CommandOptions {
  database?: { url: string } | { directory: string };
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** Default: the built command of this checkout. */
  bin?: string;
  /** Default: those that suit a short test. */
  nodeFlags?: string[];
}

/** A process this short-lived never wins back the seconds spent on optimising the embedded database's WebAssembly. */
const NODE_FLAGS = ['--liftoff-only'];

const children = new Set<ChildProcess>();
process.on('exit', () => children.forEach((child) => child.kill('SIGKILL')));

/** The built `countersign` command, running. */
export class Command {
  stdout = '';
  stderr = '';
  readonly child: ChildProcess;
  /** The exit code, or null after a signal. */
  readonly exited: Promise<number | null>;

  constructor(args: string[], { database, env, cwd = ROOT, bin = BIN, nodeFlags = NODE_FLAGS }: CommandOptions = {}) {
    const dataDir = database && 'directory' in database ? ['--data-dir', database.directory] : [];
    const url = database && 'url' in database ? { DATABASE_URL: database.url } : {};
    this.child = spawn(process.execPath, [...nodeFlags, bin, ...args, ...dataDir], {
      cwd,
      env: { ...cleanEnvironment(), COUNTERSIGN_SECRET: SECRET, ...url, ...env },
    });
    this.child.stdout?.setEncoding('utf8').on('data', (text: string) => (this.stdout += text));
    this.child.stderr?.setEncoding('utf8').on('data', (text: string) => (this.stderr += text));
    this.exited = once(this.child, 'close').then(([code]) => code);
    const { child } = this;
    children.add(child.on('close', () => children.delete(child)));
  }

  /** Resolves with the server's URL once it is ready. */
  ready(): Promise<string> {
    return new Promise((resolve, reject) => {
      const look = () => {
        const [url] = /http:\/\/[\d.]+:\d+/.exec(this.stdout) ?? [];
        if (url) resolve(url);
      };
      this.child.stdout?.on('data', look);
      look();
      void this.exited.then((code) => reject(new Error(`The server exited with ${code}:\n${this.stderr}`)));
    });
  }

  kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }
}

export async function runCommand(args: string[], options?: CommandOptions) {
  const command = new Command(args, options);
  return { code: await command.exited, stdout: command.stdout, stderr: command.stderr };
}

export type ServerProcess = Command & { url: string };

/** Starts `countersign serve`. The caller kills it. */
export async function startServerProcess(
  config: string,
  options: CommandOptions & { port?: number; args?: string[] },
): Promise<ServerProcess> {
  const command = new Command(
    ['serve', '--config', config, '--port', String(options.port ?? 0), ...(options.args ?? [])],
    options,
  );
  return Object.assign(command, { url: await command.ready() });
}
