import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import type { Config } from '@app/config';
import { EvalService, EvalJobWorker } from '@app/evals';
import { finance1, finance2, operator, reviewer, useRig } from '../engine/rig.js';
import { refunds, REVIEW_REFUNDS, Shop } from '../engine/shop.js';
import { scratchFolder } from '../support/database.js';
import { type ModelRequest, type Reply, says } from '../support/fake-model.js';
import { contentOf } from '../support/model-wire.js';

const rig = useRig();

const GENERAL = 'Never refund more than 100.';
const TOO_STRICT = 'Never refund more than 1.';

/** What the teacher writes, given the amounts of the rejected refunds that it was shown. */
type Teacher = (rejected: number[], asked: number) => string[];
const byRote: Teacher = (rejected) => rejected.map((amount) => `Never refund exactly ${amount}.`);

/** Refunds what it is asked to, unless its instructions forbid that. */
function modelWith(teacher: Teacher) {
  let asked = 0;
  return ({ messages }: ModelRequest): Reply => {
    const [instructions, last] = [contentOf(messages[0]), contentOf(messages.at(-1))];
    if (instructions.startsWith('You improve')) {
      const rejected = JSON.parse(last).cases.filter(({ kind }: { kind: string }) => kind === 'rejection');
      const amounts = [...JSON.stringify(rejected).matchAll(/"amount":(\d+)/g)].map(([, amount]) => Number(amount));
      return says(JSON.stringify({ lessons: teacher(amounts, asked++), examples: [] }));
    }
    const amount = Number(/^Refund (\d+)/.exec(last)?.[1]);
    const isForbidden =
      amount > Number(/more than (\d+)/.exec(instructions)?.[1]) || instructions.includes(`exactly ${amount}.`);
    return amount && !isForbidden ? refunds(amount) : says('That is all.');
  };
}

async function afterReviews(teacher: Teacher, more: Partial<Config> = {}) {
  const shop = new Shop();
  rig.model.otherwise = modelWith(teacher);
  await rig.deploy({ agent: shop.billing(), policy: [REVIEW_REFUNDS], learning: { trials: 1 }, ...more });
  for (const amount of [500, 600, 700, 800, 20, 30, 40, 50])
    await (await (await rig.chat()).say(`Refund ${amount}`)).decide(amount > 100 ? 'reject' : 'approve');
  return shop;
}

function startWorker(): EvalJobWorker {
  const worker = new EvalJobWorker(rig.engine.runtime);
  onTestFinished(() => worker.close());
  return worker;
}

async function round() {
  const evals = new EvalService(rig.engine.runtime);
  const { id } = await evals.start(operator, { kind: 'learning' });
  await expect(evals.start(operator, { kind: 'learning' })).rejects.toMatchObject({ code: 'conflict' });
  const worker = startWorker();
  await expect.poll(async () => (await evals.job(operator, id)).status).not.toBe('running');
  await worker.close();
  return evals.job(operator, id);
}

async function learn() {
  const { learning, problem } = await round();
  expect(problem).toBeNull();
  return learning?.agents[0];
}

const openCards = async () =>
  (await rig.engine.approvals.list(reviewer, { status: 'pending', kind: 'lesson', limit: 10 })).items;

async function approve(by = reviewer) {
  const [card] = await openCards();
  await rig.engine.approvals.decide(by, card?.id ?? '', { decision: 'approve', digest: card?.digest ?? '' });
}

/** The instructions of a new chat's request, and the lessons that its run has on record. */
async function nextRun() {
  const chat = await (await rig.chat()).say('Hello');
  const [run] = (await rig.engine.monitoring.runs(operator, chat.id, { limit: 1 })).items;
  return [contentOf(rig.model.requests.at(-1)?.messages[0]), run?.lessons];
}

it('rejections become a lesson that gains on held-apart cases, is approved, reaches the next request, and is rolled back', async () => {
  const teacher: Teacher = (rejected, asked) => [[TOO_STRICT], [GENERAL], byRote(rejected.slice(1), 0)][asked] ?? [];
  const shop = await afterReviews(teacher, {
    learning: { trials: 1, roles: ['finance'], approvals: 2 },
    retention: '1d',
  });
  const score = { cases: 4, before: 0.5, after: 1 };
  expect(await learn()).toMatchObject({
    agent: 'Billing',
    outcome: 'proposed',
    scores: { training: score, heldApart: score },
  });
  expect(await openCards()).toMatchObject([
    { agent: 'Billing', arguments: { before: [], after: [GENERAL] }, preview: { facts: { heldApart: score } } },
  ]);
  expect(shop.ran('refund')).toHaveLength(4);

  await expect(approve()).rejects.toMatchObject({ code: 'forbidden' });
  await approve(finance1);
  expect(await nextRun()).toEqual(['You are Billing.', {}]);
  await approve(finance2);
  await rig.store.eraser.expire('2999-01-01');
  expect(await nextRun()).toEqual([
    expect.stringMatching(/^You are Billing\.\n\nLessons.*\n- Never refund more than 100\.$/),
    { Billing: 1 },
  ]);
  expect(await (await (await rig.chat()).say('Refund 60')).card()).toMatchObject({ rule: 'refunds' });

  await rig.engine.lessons.rollBack(operator, 'Billing', { version: 1 });
  await expect(rig.engine.lessons.rollBack(operator, 'Billing', { version: 1 })).rejects.toMatchObject({
    code: 'conflict',
  });
  expect(await nextRun()).toEqual(['You are Billing.', {}]);
});

it('a candidate that only fits its training cases is refused', async () => {
  await afterReviews(byRote);
  expect(await learn()).toMatchObject({
    outcome: 'no_gain_held_apart',
    scores: { training: { after: 1 }, heldApart: { before: 0.5, after: 0.5 } },
  });
  expect(await openCards()).toEqual([]);
});

it('a candidate that breaks a committed case is refused', async () => {
  const cases = await scratchFolder();
  await writeFile(
    join(cases, 'goodwill.yaml'),
    'messages: Refund 150\nstandIns: [{ tool: refund }]\nexpect: { calls: refund }',
  );
  await afterReviews(() => [GENERAL], { evals: { cases } });
  expect(await learn()).toMatchObject({ outcome: 'breaks_committed', why: expect.stringContaining('goodwill') });
  expect(await openCards()).toEqual([]);
});

it('lessons that a reviewer rejected are not proposed again', async () => {
  await afterReviews(() => [GENERAL]);
  await learn();
  const [card] = await openCards();
  await rig.engine.approvals.decide(reviewer, card?.id ?? '', { decision: 'reject', digest: card?.digest ?? '' });
  expect(await learn()).toMatchObject({ outcome: 'no_gain' });
});

it('a candidate over the size budget is not tried', async () => {
  await afterReviews(() => [GENERAL], { learning: { trials: 1, maxLength: 10 } });
  expect(await learn()).toMatchObject({ outcome: 'no_gain' });
});

it('spending stops at its cap, but for the calls in flight', async () => {
  await afterReviews(() => [GENERAL], { learning: { maxTokens: 300 } });
  const before = rig.model.requests.length;
  expect(await learn()).toMatchObject({ outcome: 'out_of_budget' });
  expect(rig.model.requests.length - before).toBeLessThanOrEqual(Math.ceil(300 / 55) + 4);
});

it('a newer proposal and a rollback each make an open card stale, and a rollback goes one version back', async () => {
  await rig.deploy({ agent: new Shop().billing(), learning: true });
  const score = { cases: 1, before: 0, after: 1 };
  const propose = (base: number | null, lesson: string) =>
    rig.engine.lessons.propose(
      { agent: 'Billing', base, before: [], after: [lesson] },
      { training: score, heldApart: score, committed: score, uncheckedJudges: [] },
    );
  await propose(null, 'Superseded');
  await propose(null, 'First');
  await approve();
  await expect(propose(null, 'Outdated')).rejects.toMatchObject({ code: 'conflict' });
  await propose(1, 'Second');
  await approve();
  await propose(2, 'Third');
  expect(await rig.engine.lessons.rollBack(reviewer, 'Billing', { version: 2 })).toMatchObject({
    active: 1,
    versions: [{ lessons: ['First'] }, { lessons: ['Second'] }],
  });
  expect([await openCards(), (await rig.engine.sessions.list(operator, { limit: 9 })).items]).toEqual([[], []]);
});

it("several nodes do a night's round once", async () => {
  const nightlyAt = new Date(Date.now() - 120_000).toISOString().slice(11, 16);
  await rig.deploy({ agent: new Shop().billing(), learning: { nightlyAt } });
  const studies = async () => (await rig.store.evalJobs.list({ limit: 9 })).items;
  const workers = [startWorker(), startWorker()];
  await expect.poll(studies).toMatchObject([{ status: 'done', by: null }]);
  await Promise.all([...workers, startWorker()].map((worker) => worker.close()));
  expect(await studies()).toHaveLength(1);
});

it('an outage while the current lessons are measured fails the round, with its cause and no score', async () => {
  await afterReviews(byRote);
  const model = modelWith(byRote);
  let isDown = false;
  rig.model.otherwise = (request, response) => {
    const instructions = contentOf(request.messages[0]);
    isDown ||= instructions.includes('Never refund');
    if (isDown && instructions === 'You are Billing.') return void response.writeHead(400).end();
    return model(request);
  };
  expect(await round()).toMatchObject({
    status: 'failed',
    problem: expect.stringMatching(/could not be run for Billing.*400/),
    learning: { agents: [{ outcome: 'not_run', scores: {} }] },
  });
});

it('a case that the provider always refuses is left out of both scores, and all that a round spends is counted', async () => {
  await afterReviews(() => [GENERAL]);
  const model = modelWith(() => [GENERAL]);
  rig.model.otherwise = (request, response) =>
    contentOf(request.messages.at(-1)) === 'Refund 20' ? void response.writeHead(400).end() : model(request);
  const { learning } = await round();
  const [{ outcome, scores } = expect.unreachable()] = learning?.agents ?? [];
  expect([outcome, scores.training?.after, scores.heldApart?.after]).toEqual(['proposed', 1, 1]);
  expect((scores.training?.cases ?? 0) + (scores.heldApart?.cases ?? 0)).toBe(7);
  expect((await rig.engine.monitoring.statistics(operator, {})).costs.byPurpose.learning).toEqual(learning?.usage);
});
