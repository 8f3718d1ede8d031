import { readFileSync } from 'node:fs';
import { query } from '../e2e/support/postgres.js';

const MS_PER_TICK = 10;

function unlessGone(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    // A Postgres backend ends with its connection. Its time is then its parent's.
    if (error instanceof Error && /ENOENT|ESRCH/.test(error.message)) return '';
    throw error;
  }
}

/** User and system time so far, of a process and all its children. It reads Linux's /proc. */
export function cpuMilliseconds(pid: number | undefined): number {
  const times = unlessGone(`/proc/${pid}/stat`).split(') ').at(-1)?.split(' ').slice(11, 15) ?? [];
  const children = unlessGone(`/proc/${pid}/task/${pid}/children`).match(/\d+/g) ?? [];
  const parts = [...times.map((ticks) => Number(ticks) * MS_PER_TICK), ...children.map(Number).map(cpuMilliseconds)];
  return parts.reduce((sum, part) => sum + part, 0);
}

export async function postgresPid(url: string): Promise<number> {
  const [file] = await query<{ text: string }>(url, `SELECT pg_read_file('postmaster.pid') AS text`);
  return Number.parseInt(file?.text ?? '');
}
