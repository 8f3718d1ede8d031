const FIRST_MS = 250;
const LONGEST_MS = 4000;

/** How long to wait after so many failures in a row. Random, so that a restart does not bring everyone back at once. */
export function backoffMs(failures: number): number {
  return Math.min(FIRST_MS * 2 ** failures, LONGEST_MS) * (0.5 + Math.random() / 2);
}
