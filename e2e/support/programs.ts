import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

export function findProgram(names: string[], alsoIn: string[] = []): string | undefined {
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...alsoIn];
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find((path) => existsSync(path));
}

/** Debian keeps the server's programs off the PATH. */
export function findPgCtl(): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  return findProgram(
    ['pg_ctl'],
    versions.map((version) => join(DEBIAN_POSTGRES, version, 'bin')),
  );
}

/** The headless shell opens a tab in half the time, having no window to draw around it. */
export function findChromium(): string | undefined {
  return findProgram(['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']);
}
