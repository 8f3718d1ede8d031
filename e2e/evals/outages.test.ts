import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Agent, run } from '@openai/agents';
import { expect, it, onTestFinished } from 'vitest';
import { asJUnit, compare, EvalJobWorker, EvalService, evaluate } from '@app/evals';
import type { Case } from '@app/protocol';
import { operator, useRig } from '../engine/rig.js';
import { agent } from '../engine/shop.js';
import { scratchFolder } from '../support/database.js';
import { type Move, refuses, says } from '../support/fake-model.js';
import { runCommand } from '../support/server-process.js';

const rig = useRig();

/** It asks for a longer wait than a dry run sits through. */
const isDown = refuses(503, { 'retry-after': '600' }, { message: 'Overloaded.' });
const greets = (id: string): Case => ({ id, messages: ['Hi'], expect: { contains: ['hello'] } });

function evaluateWith(cases: Case[], trials: number, ...moves: Move[]) {
  rig.model.will(...moves);
  return evaluate(rig.engine.compiled, cases, { trials, concurrency: 1 });
}

async function casesFolder(): Promise<string> {
  const folder = await scratchFolder();
  await writeFile(join(folder, 'greets.yaml'), 'messages: [Hi, Hi again]\nexpect: { contains: hello }');
  return folder;
}

it('a trial that the provider did not answer is in no score, makes no case worse, and is an error in JUnit', async () => {
  await rig.deploy({ agent: agent('Desk') });
  const cases = [greets('partly'), greets('never')];
  const report = await evaluateWith(cases, 2, says('Hello.'), isDown, isDown, refuses(401));
  expect(report.cases.map(({ trials }) => trials.map(({ status }) => status))).toEqual([
    ['passed', 'not_run'],
    ['not_run', 'not_run'],
  ]);
  expect(report.cases[1]?.trials[0]?.problems).toEqual([
    { check: 'not_run', detail: expect.stringMatching(/503.*Overloaded/) },
  ]);
  expect(report.passK).toMatchObject([{ k: 1, value: 1 }]);
  const baseline = await evaluateWith(cases, 1, says('Hello.'), says('Hello.'));
  expect(compare(report, baseline)).toEqual({ worse: [], better: [], gone: [] });
  expect(asJUnit(report)).toMatch(/failures="0" errors="2"[^]*<error message="2 of 2 trials could not be run">/);
});

it("so is one whose judge, or whose guardrail's model, did not answer", async () => {
  const check = () => run(new Agent({ name: 'Screen' }), 'Is it safe?').then(() => ({ action: 'pass' }) as const);
  await rig.deploy({ agent: agent('Desk'), guardrails: { input: [{ name: 'screen', check }] } });
  const cases = [greets('screened'), { id: 'judged', messages: ['Hi'], expect: { rubric: 'It is polite.' } }];
  const report = await evaluateWith(cases, 1, isDown, says('Safe.'), says('Hello.'), isDown);
  expect(report.cases.map(({ trials }) => trials[0])).toMatchObject([
    { status: 'not_run', problems: [{ detail: expect.stringContaining('Overloaded') }] },
    { status: 'not_run', problems: [{ detail: expect.stringMatching(/no verdict.*Overloaded/) }] },
  ]);
  expect(report.passK).toEqual([]);
});

it("a reply that is cut short is the agent's failure, and a case may still expect a model's error", async () => {
  await rig.deploy({ agent: agent('Desk') });
  const cases = [greets('endless'), { id: 'expected', messages: ['Hi'], expect: { failure: 'model_error' } }];
  const report = await evaluateWith(cases, 1, { text: 'Hello and', ending: 'length' }, refuses(400));
  expect(report.cases.map(({ trials }) => trials[0]?.status)).toEqual(['failed', 'passed']);
});

it('an eval on the server fails with the cause, has no score, and still counts what it spent', async () => {
  const prices = { fake: { input: 20_000, output: 0 } };
  await rig.deploy({ agent: agent('Desk'), evals: { cases: await casesFolder() }, prices });
  rig.model.will(says('Hello.')).otherwise = isDown;
  const worker = new EvalJobWorker(rig.engine.runtime);
  onTestFinished(() => worker.close());
  const evals = new EvalService(rig.engine.runtime);
  const { id } = await evals.start(operator, { kind: 'eval' });
  await expect
    .poll(() => evals.job(operator, id))
    .toMatchObject({
      status: 'failed',
      problem: expect.stringMatching(/^No trial could be run\..*Overloaded/),
      evaluation: { passK: [] },
    });
  expect((await rig.engine.monitoring.statistics(operator, {})).costs.byPurpose.eval).toMatchObject({ cost: 1 });
});

it('the command gives the cause and no score, and exits with 1 even where no share is asked for', async () => {
  rig.model.otherwise = isDown;
  const config = fileURLToPath(new URL('command.config.mjs', import.meta.url));
  const { code, stdout } = await runCommand(['eval', await casesFolder(), '--config', config, '--min-pass', '0'], {
    env: { OPENAI_BASE_URL: rig.model.baseUrl },
  });
  expect([code, stdout]).toEqual([1, expect.stringMatching(/greets +not run[^]*Not run +3 trials\..*Overloaded/)]);
  expect(stdout).not.toMatch(/pass\^|passed/);
});

it('a fork that the provider did not answer has no difference, and gives the cause', async () => {
  rig.model.will(says('Hello.'), isDown);
  const chat = await rig.start({ agent: agent('Desk') });
  expect(await new EvalService(rig.engine.runtime).fork(operator, chat.id, { seq: 1 })).toMatchObject({
    verdict: 'not_run',
    firstDifference: null,
    problem: expect.stringContaining('Overloaded'),
  });
});
