import { type EvalReport, passesIn, scoredIn } from '@app/protocol';

const Z_95 = 1.96;

/** The chance that `k` trials, drawn without replacement from those that were run, all passed. */
function chanceOfAll(passed: number, trials: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn += 1) chance *= Math.max(0, passed - drawn) / (trials - drawn);
  return chance;
}

function wilson(share: number, count: number): { low: number; high: number } {
  const weight = Z_95 ** 2 / count;
  const middle = (share + weight / 2) / (1 + weight);
  const half = (Z_95 * Math.sqrt((share * (1 - share)) / count + weight / (4 * count))) / (1 + weight);
  return { low: Math.max(0, middle - half), high: Math.min(1, middle + half) };
}

/**
 * pass^k for each k that every case has the trials for. Trials of one case are not independent, so the interval counts
 * cases. It takes each for a pass or a fail, which can only make it wider than it need be. Trials that could not be run are left out.
 */
export function passK(all: EvalReport['cases']): EvalReport['passK'] {
  const cases = all.map(({ trials }) => scoredIn(trials)).filter((trials) => trials.length > 0);
  const fewest = cases.length > 0 ? Math.min(...cases.map((trials) => trials.length)) : 0;
  return Array.from({ length: fewest }, (_, index) => {
    const k = index + 1;
    const chances = cases.map((trials) => chanceOfAll(passesIn(trials), trials.length, k));
    const value = chances.reduce((sum, chance) => sum + chance, 0) / cases.length;
    return { k, value, ...wilson(value, cases.length) };
  });
}
