import { execFileSync } from 'node:child_process';

export const now = (): number => performance.timeOrigin + performance.now();

export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((one, other) => one - other);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))] ?? Number.NaN;
}

export const median = (values: number[]): number => percentile(values, 0.5);
export const rounded = (value: number, digits = 1): number => Number(value.toFixed(digits));

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Does `work` `count` times, at most `concurrency` at once. */
export async function repeat<Result>(
  count: number,
  concurrency: number,
  work: (index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  let next = 0;
  const lane = async (): Promise<void> => {
    for (let index = next++; index < count; index = next++) results[index] = await work(index);
  };
  await Promise.all(Array.from({ length: concurrency }, lane));
  return results;
}

export function residentMegabytes(pid: number | undefined): number {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;
}

/** The same numbers for the same seed, from 0 up to 1. A Lehmer generator. */
export function seeded(seed: number): () => number {
  const modulus = 2_147_483_647;
  let state = ((Math.imul(seed + 1, 2_654_435_761) >>> 1) % (modulus - 1)) + 1;
  return () => (state = (state * 48_271) % modulus) / modulus;
}
