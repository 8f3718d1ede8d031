import type { ActionQuery, ArgumentEdit, DecisionName, JsonObject, Person, Vote } from '@app/protocol';
import { emailOf, isAssent, isSamePerson } from '@app/protocol';
import type { AccountRow, ApprovalRow, CallRow, SessionRow, Store } from '@app/store';

type Contact = Person & { email: string | null };

export type Say = Contact & { decision: DecisionName; at: string; via?: string; reason?: string; note?: string };

/** All about one call, for someone who audits it. */
export interface Action {
  at: string;
  callId: string;
  sessionId: string;
  customer: Contact;
  agent: string;
  tool: string;
  /** What the model asked for. */
  proposedArguments: JsonObject | null;
  /** What ran, or would have. */
  arguments: JsonObject | null;
  action: string | null;
  rule: string | null;
  edits: (Pick<ArgumentEdit, 'at' | 'from' | 'to' | 'note'> & { by: Contact })[];
  /** Those whose votes let it through. A vote that fell, or whose card was never approved, is not among them. */
  approvers: Say[];
  /** Every other vote: a rejection, an answer, a mark, a spot check, one that fell at an edit, or one towards a quorum that was not reached. */
  otherVotes: Say[];
  /** One of a call's outcomes, or `open`. */
  outcome: string;
}

const BATCH = 200;

function actionOf(call: CallRow, { user }: SessionRow, approvals: ApprovalRow[], accounts: AccountRow[]): Action {
  const contactOf = (person: Person, email?: string): Contact => {
    const { id, issuer, name } = person;
    const account = accounts.find((one) => one.id === id && one.issuer === issuer);
    return { id, issuer, name, email: email ?? account?.email ?? null };
  };
  const sayOf = ({ by, email, decision, at, via, reason, note }: Vote): Say => ({
    ...contactOf(by, email),
    decision,
    at,
    via,
    reason,
    note,
  });
  const counted = approvals
    .filter(({ status, kind }) => status === 'approved' && kind !== 'sample' && kind !== 'content')
    .flatMap(({ votes }) => votes.filter(({ decision }) => isAssent(decision)));
  const edits = approvals.flatMap((approval) => approval.edits ?? []);
  const votes = [
    ...edits.flatMap(({ fallenVotes }) => fallenVotes),
    ...approvals.flatMap((approval) => approval.votes),
  ];
  const emailFrom = (by: Person): string | undefined => votes.find((vote) => isSamePerson(vote.by, by))?.email;
  return {
    at: call.createdAt,
    callId: call.id,
    sessionId: call.sessionId,
    customer: contactOf(user, emailOf(user)),
    agent: call.agent,
    tool: call.tool,
    proposedArguments: edits[0]?.from ?? call.gated?.input.args ?? call.arguments,
    arguments: call.arguments,
    action: call.verdict?.action ?? null,
    rule: call.verdict?.rule ?? null,
    edits: edits.map(({ by, at, from, to, note }) => ({ by: contactOf(by, emailFrom(by)), at, from, to, note })),
    approvers: counted.map(sayOf),
    otherVotes: votes.filter((vote) => !counted.includes(vote)).map(sayOf),
    outcome: call.outcome ?? (call.status === 'unknown' ? 'unknown' : 'open'),
  };
}

async function actionsOf(store: Store, calls: CallRow[]): Promise<Action[]> {
  const approvals = await store.approvals.ofCalls(calls.map(({ id }) => id));
  const people = approvals.flatMap(({ votes, edits }) => [...votes, ...(edits ?? [])].map(({ by }) => by.id));
  const accounts = await store.accounts.pick([...new Set(people)]);
  const sessions = await Promise.all(
    [...new Set(calls.map((call) => call.sessionId))].map((id) => store.sessions.find(id)),
  );
  return calls.flatMap((call) => {
    const session = sessions.find((one) => one?.id === call.sessionId);
    const own = approvals.filter(({ callId }) => callId === call.id);
    // A session may be erased between the two reads.
    return session ? actionOf(call, session, own, accounts) : [];
  });
}

/** Oldest first, read a batch at a time. The first is read before this resolves. */
export async function scanActions(store: Store, filter: Omit<ActionQuery, 'format'>): Promise<AsyncIterable<Action>> {
  let page = await store.calls.actions(filter, { limit: BATCH });
  async function* all(): AsyncGenerator<Action> {
    for (;;) {
      yield* await actionsOf(store, page.items);
      if (!page.nextCursor) return;
      page = await store.calls.actions(filter, { limit: BATCH, cursor: page.nextCursor });
    }
  }
  return all();
}
