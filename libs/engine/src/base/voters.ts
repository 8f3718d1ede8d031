import type { Vote } from '@app/protocol';
import type { ApprovalRow } from '@app/store';

/** Knows who may still vote. */
export interface Voters {
  /** Why the voter could no longer cast this vote, to follow the word "because". */
  whyLapsed(approval: ApprovalRow, vote: Vote): Promise<string | undefined>;
}
