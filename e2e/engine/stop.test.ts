import { expect, it } from 'vitest';
import { redact } from 'countersign';
import type { Config } from '@app/config';
import { type Move, says } from '../support/fake-model.js';
import { customer, latch, operator, useRig } from './rig.js';
import { agent } from './shop.js';

const rig = useRig();

const HALF = 'Your refund will be paid ';
const stalls: Move = { text: HALF, heldUntil: new Promise(() => {}) };

async function halfWay(config: Partial<Config> = {}) {
  const sent = latch();
  await rig.deploy({ agent: agent('Desk'), ...config });
  rig.engine.signals.on('delta', ({ offset, text }) => offset + text.length === HALF.length && sent.open());
  const chat = await rig.chat();
  await chat.send('When?');
  return { chat, sent: sent.opened };
}

it('keeps what the customer had read, once and marked, tells the model, and counts the tokens', async () => {
  rig.model.will(stalls, says('On Monday.'));
  const { chat, sent } = await halfWay();
  await sent;
  await Promise.all([1, 2].map(() => rig.engine.sessions.stop(customer, chat.id)));
  await expect.poll(async () => (await chat.session()).usage.outputTokens).toBeGreaterThan(0);
  await chat.say('Go on.');
  const answers = await chat.dataOf('message.assistant', customer);
  expect(answers.map(({ text, stopped }) => [text, stopped])).toEqual([
    [HALF, true],
    ['On Monday.', undefined],
  ]);
  expect(rig.model.lastSeen).toMatch(/When\?.*"assistant".*will be paid.*answer_stopped.*Go on/);
});

it('keeps nothing of an attempt that had failed', async () => {
  const askedAgain = latch();
  rig.model.will({ text: HALF, ending: 'error' }, () => askedAgain.open());
  const { chat } = await halfWay();
  await askedAgain.opened;
  await rig.engine.sessions.stop(customer, chat.id);
  expect(await chat.replies()).toEqual([]);
});

it('keeps nothing that an output guardrail had yet to see', async () => {
  rig.model.will(stalls);
  const { chat } = await halfWay({ guardrails: { output: [redact()] } });
  await expect.poll(() => rig.model.requests).toHaveLength(1);
  await rig.engine.sessions.stop(customer, chat.id);
  expect(await chat.replies()).toEqual([]);
});

it('a takeover drops the answer under way', async () => {
  rig.model.will(stalls);
  const { chat, sent } = await halfWay();
  await sent;
  await rig.engine.takeovers.takeOver(operator, chat.id);
  expect(await chat.replies()).toEqual([]);
});
