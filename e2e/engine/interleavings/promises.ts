import { isDeepStrictEqual } from 'node:util';
import type { Approval, SessionEvent } from '@app/protocol';
import type { Rig } from '../rig.js';
import { ceilingOf, type Conditions, type Demands, demandsOf } from './conditions.js';
import { FAILING } from './draws.js';
import { HELPERS_ORDER, keyOf, type World } from './world.js';

/* Each function lists the promises that were broken, as judged from the tools' own record and the cards. */

export const paymentsOf = ({ shop }: World) =>
  shop.effects
    .filter(({ tool }) => tool !== 'lookup')
    .map((effect) => ({ effect, callId: effect.callId ?? '', ...(effect.args as { order: string; amount: number }) }));

function votersOn(world: World, card: Approval | undefined) {
  const votes = (card?.votes ?? []).filter(
    (vote) => card && vote.digest === card.digest && !world.fallenVotes.has(keyOf(card, vote)),
  );
  const voters = world.staff.filter(({ id }) => votes.some(({ by }) => by.id === id));
  return { reviewers: voters.length, financiers: voters.filter(({ roles }) => roles.includes('finance')).length };
}

/** An edit may lower what a call needs, so it owes the least that its first policy asks of any of its versions. */
function owedBy(callId: string, judged: Conditions, events: SessionEvent[]): Demands {
  const versions = events.flatMap(({ type, data }) =>
    (type === 'call.gated' || type === 'approval.edited') && data.callId === callId
      ? [
          demandsOf(
            { ...judged, previewFails: judged.previewFails && type === 'call.gated' },
            Number(data.arguments?.amount),
          ),
        ]
      : [],
  );
  const least = (of: keyof Demands) => Math.min(...versions.map((demands) => demands[of]));
  return { consents: least('consents'), reviewers: least('reviewers'), financiers: least('financiers') };
}

export function runsOnTooLittle(world: World, cards: Approval[], events: SessionEvent[]): string[] {
  const payments = paymentsOf(world);
  return payments.flatMap(({ effect, callId, order, amount }, index) => {
    const attempt = payments.slice(0, index).filter((other) => other.callId === callId).length;
    const [judged, ran] = [world.whenJudged.get(callId), world.whenRun.get(effect)];
    if (!judged || !ran) return ['a call ran that the gate never judged'];
    const demands = [owedBy(callId, judged, events), demandsOf({ ...ran, previewFails: false }, amount)];

    const approved = cards.filter(
      (card) => card.callId === callId && card.status === 'approved' && isDeepStrictEqual(card.arguments, effect.args),
    );
    const retries = approved.filter(({ kind }) => kind === 'unknown_outcome');
    if (attempt > retries.length) return ['a call ran again with no retry'];
    const reviews = approved.filter(({ action, kind }) => action === 'review' && kind === 'tool');
    const counts = (attempt > 0 ? retries : reviews).map((card) => votersOn(world, card));
    const lacks = (who: 'reviewers' | 'financiers') =>
      demands.some((needs) => needs[who] > 0 && counts.filter((has) => has[who] >= needs[who]).length < (attempt || 1));
    const consents = approved.filter(({ action }) => action === 'confirm').length;

    const what = attempt > 0 ? 'a retry' : order === 'E-1' ? 'an edited call' : 'a call';
    return [
      amount > ceilingOf(ran) && `${what} ran that is denied`,
      lacks('reviewers') && `${what} ran with no reviewer`,
      lacks('financiers') && `${what} ran without its quorum`,
      demands.some((needs) => needs.consents > 0) &&
        consents <= attempt &&
        `${what} ran without the customer's consent`,
    ].filter((fault) => typeof fault === 'string');
  });
}

/** A workflow's first step is always the same, so it may pay once more only for each time that the workflow finished. */
export function repeatsByWorkflows(world: World, events: SessionEvent[]): string[] {
  const endings = events.flatMap((event) => (event.type === 'workflow.ended' ? [event.data] : []));
  return ['Flow', 'Gated', 'Inner'].flatMap((name) => {
    const finished = endings.filter(({ workflow, status }) => workflow === name && /done|handed_off/.test(status));
    const paid = paymentsOf(world).filter(({ order, amount }) => order === name && amount === 3);
    return paid.length > finished.length + 1 ? ['a workflow repeated a write'] : [];
  });
}

/** An inner agent may pay the same again if it has seen the receipt, or the agent that had it has finished. */
export async function repeatsByInnerAgents(world: World, { store }: Rig): Promise<string[]> {
  const calls = new Map((await world.calls()).map((call) => [call.id, call]));
  const completed = await store.database.rows<{ id: string }>(
    `SELECT id FROM countersign.runs WHERE "sessionId" = $1 AND status = 'completed'`,
    [world.chat.id],
  );
  const isFinished = (callId: string) => completed.some(({ id }) => id === calls.get(callId)?.runId);
  const paid = paymentsOf(world).filter(({ order, amount }) => order === HELPERS_ORDER && !FAILING.includes(amount));
  return paid.flatMap(({ effect, callId, amount }, index) => {
    const earlier = paid.slice(0, index).findLast((other) => other.amount === amount);
    if (!earlier || isFinished(earlier.callId)) return [];
    const receipt = `Receipt for ${earlier.callId}`;
    // A later agent that was given the result in place of a second payment may have finished with it.
    const isHandedOn = [...calls.values()].some(
      (call) => call.outcome === 'duplicate' && isDeepStrictEqual(call.arguments, effect.args) && isFinished(call.id),
    );
    if (isHandedOn || world.requestsOf.get(calls.get(callId)?.wireId ?? '')?.includes(receipt)) return [];
    return ['an inner agent repeated a write'];
  });
}

/** The workflows do not catch the failure of their last inner agent. */
const STEP_FAILED = /^The workflow \w+ failed\. Its step helper ended as (error|duplicate)/;

export function disorderIn(events: SessionEvent[]): string[] {
  const runs = events.filter(({ type }) => /^run\.(started|completed|failed|cancelled)/.test(type));
  const brackets = runs.map(({ type }) => (type === 'run.started' ? '(' : ')')).join('');
  const faults = /^(\(\))+$/.test(brackets) ? [] : ['runs overlap'];
  let isHuman = false;
  for (const { type, data } of events) {
    if (type === 'run.failed' && data.code === 'internal' && !STEP_FAILED.test(data.message))
      faults.push(`a run failed: ${data.message}`);
    if (type === 'session.taken_over' || type === 'session.released') isHuman = type === 'session.taken_over';
    if (isHuman && ['message.assistant', 'tool.started', 'run.started'].includes(type))
      faults.push(`${type} during a takeover`);
  }
  return faults;
}
