import type { Agent } from '@openai/agents';
import type { Settings } from '@app/config';
import type { CallRow, Draft, RunRow } from '@app/store';
import { applyWithdrawal } from './withdraw-tool.js';
import { skipCall } from '../../state/calls.js';
import { appendItem } from '../../state/history.js';
import { failRun, RunFailure } from '../../state/runs.js';
import { isUntold, lineageOf, openRun } from '../../state/select.js';
import { notices } from '../../state/notices.js';
import { takeUnheardWrite } from '../../state/writes.js';
import type { Proposal, Reply } from './read-reply.js';

/** Counts the calls against the run's limits, and warns at the last repeat that is allowed. */
function loopIn(
  run: RunRow,
  calls: CallRow[],
  { maxHandoffs, maxRepeats }: Settings['limits'],
): RunFailure | undefined {
  const { handoffs, proposals } = run.counters;
  if (handoffs >= maxHandoffs && calls.some(({ kind }) => kind === 'handoff')) {
    return new RunFailure('handoff_loop', `The run asked for more than maxHandoffs (${maxHandoffs}) handoffs.`);
  }
  for (const call of calls) {
    const [fingerprint = ''] = call.fingerprints;
    const count = (proposals[fingerprint] = (proposals[fingerprint] ?? 0) + 1);
    if (count > maxRepeats) return new RunFailure('loop', `The same call of ${call.tool} was proposed ${count} times.`);
    if (count === maxRepeats && count > 1) call.remarks.push(notices.lastRepeat);
  }
  return undefined;
}

/** Gives the call an earlier write's result, so that a workflow goes on as if it had run it itself. */
function answerFrom(draft: Draft, call: CallRow, { result, outcome }: CallRow): void {
  skipCall(draft, call, 'duplicate', notices.ranBefore);
  call.result = { text: '', ...result, repeats: outcome ?? undefined };
  call.remarks.push(notices.ranBefore);
}

/** Settles a call that has no business at the gate. */
function answerAtOnce(draft: Draft, call: CallRow, { problem, aliases, rivals, mayRepeat }: Proposal): void {
  if (problem) return skipCall(draft, call, 'invalid', notices.invalid(problem));
  if (call.kind === 'withdrawal') return applyWithdrawal(draft, call);
  const isSame = ({ fingerprints, agent }: Pick<CallRow, 'fingerprints' | 'agent'>): boolean =>
    !rivals.includes(agent) && fingerprints.some((one) => aliases.includes(one));
  const rejection = draft.session.rejections.find(isSame);
  if (rejection) return skipCall(draft, call, 'rejected', rejection.text);
  if (mayRepeat) return;
  const unseen = draft.calls.slice(0, draft.calls.indexOf(call)).filter(isUntold);
  const holding = lineageOf(draft, openRun(draft, call.runId)).map(({ thread }) => thread);
  const isOriginal = ({ outcome, result }: CallRow): boolean => outcome !== 'duplicate' || Boolean(result?.repeats);
  const first = unseen.find((other) => isOriginal(other) && !holding.includes(other.id) && isSame(other));
  if (first) return skipCall(draft, call, 'duplicate', notices.duplicate(first));
  const write = takeUnheardWrite(draft, call, isSame);
  if (write) answerFrom(draft, call, write);
}

function storeProposals(draft: Draft, run: RunRow, proposals: Proposal[], limits: Settings['limits']): void {
  const stored = proposals.map((proposal) => ({
    proposal,
    call: { ...structuredClone(proposal.call), createdAt: draft.now },
  }));
  const calls = stored.map(({ call }) => call);
  draft.calls.push(...calls);
  const loop = loopIn(run, calls, limits);
  if (loop) return failRun(draft, run, loop);
  for (const { call, proposal } of stored) answerAtOnce(draft, call, proposal);
}

/** Adds a reply to the history, and its calls to the ledger. */
export function appendReply(draft: Draft, run: RunRow, agent: Agent, reply: Reply, limits: Settings['limits']): void {
  const position = draft.session.historyLength;
  for (const { item, kind } of reply.items) appendItem(draft, run, kind, item);
  if (reply.items.length > 0) run.toolUsers = [...new Set([...run.toolUsers, agent.name])];
  if (reply.proposals.length === 0) return;
  run.phase = 'calls';
  run.reply = { position, plain: agent.toolUseBehavior === 'run_llm_again' };
  storeProposals(draft, run, reply.proposals, limits);
}
