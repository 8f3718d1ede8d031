import type { Approval, Person } from '@app/protocol';

export function claimantOf({ claim }: Approval, now: number): Person | undefined {
  return claim && Date.parse(claim.until) > now ? claim.by : undefined;
}
