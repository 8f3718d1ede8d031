/** As `Promise.all`, but a rejection waits for the others, so that no work outlives the job that it belongs to. */
export async function allEnded(work: Promise<void>[]): Promise<void> {
  for (const ending of await Promise.allSettled(work)) if (ending.status === 'rejected') throw ending.reason;
}
