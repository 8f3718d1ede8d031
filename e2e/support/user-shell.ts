import { execFile } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { cleanEnvironment, ROOT } from './server-process.js';

/** As in a new shell: `npm run` would otherwise lend its settings, and this checkout's programs, to the install. */
export function userEnvironment(): NodeJS.ProcessEnv {
  const fromNpmRun = /^(npm_(?!config_(registry|cache|userconfig)$)|NODE_PATH$|INIT_CWD$)/;
  const kept = Object.entries(cleanEnvironment()).filter(([name]) => !fromNpmRun.test(name));
  const path = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  return { ...Object.fromEntries(kept), PATH: path.join(delimiter), npm_config_prefer_offline: 'true' };
}

/** Resolves with the program's output, and rejects with it if the program fails. */
export async function run(
  cwd: string,
  program: string,
  ...args: string[]
): Promise<{ stdout: string; stderr: string }> {
  return promisify(execFile)(program, args, { cwd, env: userEnvironment(), maxBuffer: 1e8 }).catch(
    (error: Error & { stdout: string }) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)),
  );
}

/** Resolves with the path of the tarball. */
export async function packInto(folder: string): Promise<string> {
  const { stdout } = await run(ROOT, 'npm', 'pack', '--json', '--pack-destination', folder);
  return join(folder, JSON.parse(stdout)[0].filename);
}
