import { OpenAIChatCompletionsModel } from '@openai/agents';
import OpenAI from 'openai';
import { expect, it } from 'vitest';
import { all, handsTo, says } from '../support/fake-model.js';
import { customer, useRig } from './rig.js';
import { ROUTES } from './routes.js';
import { agent, looksUp, Shop } from './shop.js';

const rig = useRig();

it('hands off from Claude to Gemini, though one adapter serves both', async () => {
  const billing = new Shop().billing(ROUTES['Google’s client'](rig.model.baseUrl));
  rig.model.will(handsTo('Billing'), looksUp(), says('Found.'));
  const chat = await rig.start({
    agent: agent('Triage', { ...ROUTES['Anthropic’s client'](rig.model.baseUrl), handoffs: [billing] }),
  });
  expect(await chat.replies()).toEqual(['Found.']);
});

it('learns from one refusal that a builder’s own model is DeepSeek', async () => {
  const model = new OpenAIChatCompletionsModel(
    new OpenAI({ baseURL: rig.model.baseUrl, apiKey: 'key' }),
    'deepseek-v4',
  );
  rig.model.will(handsTo('Billing')).otherwise = says('Hello.');
  const chat = await rig.start({ agent: agent('Triage', { handoffs: [new Shop().billing({ model })] }) });
  await chat.say('More');
  expect([await chat.replies(), rig.model.faults.splice(0)]).toEqual([
    ['Hello.', 'Hello.'],
    [expect.stringContaining('must be passed back')],
  ]);
});

it('extends the request that was stopped, after a handoff to another maker’s model', async () => {
  const billing = new Shop().billing({ model: 'gemini-3' });
  rig.model.will(handsTo('Billing'), { text: 'Half an answer', heldUntil: new Promise(() => {}) }, says('Again.'));
  await rig.deploy({ agent: agent('Triage', { handoffs: [billing] }) });
  const chat = await rig.chat();
  const streamed = new Promise((resolve) => rig.engine.signals.once('delta', resolve));
  await Promise.all([chat.send('Hello'), streamed]);
  await rig.engine.sessions.stop(customer, chat.id);
  await chat.say('Go on');
  const [, stopped = [], next = []] = rig.model.requests.map(({ messages }) => messages);
  expect(next.slice(0, stopped.length)).toEqual(stopped);
});

it('does not show the customer a filler that the model repeats beside a call', async () => {
  rig.model.will(all(says('[countersign] No answer was sent at this point.'), looksUp()), says('Found.'));
  expect(await (await rig.start({ agent: new Shop().billing() })).replies()).toEqual(['Found.']);
});
