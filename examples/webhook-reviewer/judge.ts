import { z } from 'zod';

/** The parts of a card that this reviewer reads. */
export const cardSchema = z.object({
  id: z.string(),
  digest: z.string(),
  kind: z.string(),
  rule: z.string().nullish(),
  why: z.string().nullish(),
  preview: z.unknown().optional(),
});
export type Card = z.infer<typeof cardSchema>;

export interface Verdict {
  decision: 'approve' | 'reject';
  /** For the model, which may repeat it to the customer. */
  reason?: string;
  /** For staff alone. */
  note: string;
}

const previewSchema = z.object({ facts: z.object({ refundedAfter: z.number() }) });

const SMALL = 50;
const TOO_SMALL = 1;

/** Put your own system's judgement here. Undefined leaves the card to people. */
export function judge({ kind, rule, why, preview }: Card): Verdict | undefined {
  // `why` is set when there is more to a card than its rule, such as a hold on the tool.
  if (kind !== 'tool' || rule !== 'refund' || why) return undefined;
  const facts = previewSchema.safeParse(preview).data?.facts;
  if (!facts || facts.refundedAfter > SMALL) return undefined;
  return facts.refundedAfter < TOO_SMALL
    ? { decision: 'reject', reason: `Refunds start at $${TOO_SMALL}.`, note: 'Less than the cost of paying it.' }
    : { decision: 'approve', note: `The order’s refunds come to $${SMALL} or less.` };
}
