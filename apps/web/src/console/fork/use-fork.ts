import { type MutationState, useMutation, useMutationState } from '@tanstack/react-query';
import type { Fork, NewFork, Run } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';

type ForkState = MutationState<Fork, Error, NewFork>;

const keyOf = (runId: string, seq?: number): unknown[] => ['fork', runId, ...(seq === undefined ? [] : [seq])];

/** Whether a fork was started from this step, or from any step of the run, since the console was loaded. */
export function useWasForked(runId: string, seq?: number): boolean {
  return useMutationState({ filters: { mutationKey: keyOf(runId, seq) }, select: () => true }).length > 0;
}

/** A fork is paid for and the server does not keep it, so a step's latest outlives its form, even while it runs. */
export function useFork(run: Run, seq: number): [latest: ForkState | undefined, start: (changes: NewFork) => void] {
  const { client } = useAccount();
  const mutationKey = keyOf(run.id, seq);
  const { mutate } = useMutation({
    mutationKey,
    mutationFn: (changes: NewFork) => client.evals.fork(run.sessionId, changes),
    gcTime: Infinity,
  });
  const forks = useMutationState({ filters: { mutationKey }, select: ({ state }) => state as ForkState });
  return [forks.at(-1), mutate];
}
