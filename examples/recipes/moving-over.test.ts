import { scriptedModel, startChat } from 'countersign/testing';
import { expect, it } from 'vitest';
import { FakeModel, says } from '../../e2e/support/fake-model.js';
import { approval, judged, loop, structured } from './moving-over.js';

it('the SDK’s approval example opens a card, with no policy', async () => {
  const cancels = (order: string) => ({ calls: [{ tool: 'cancel_order', arguments: { order } }] });
  const chat = await startChat(approval, {
    model: scriptedModel([cancels('1'), cancels('B2B-2'), 'Both are cancelled.']),
  });
  await chat.say('Cancel both.');
  expect(chat.cards).toMatchObject([{ arguments: { order: 'B2B-2' } }]);
  await chat.approve();
  expect(chat.answer).toBe('Both are cancelled.');
});

it('a loop around run() goes round until its judge is content', async () => {
  const verdict = (isGood: boolean) => JSON.stringify({ isGood, advice: 'Say sorry.' });
  const chat = await startChat(loop, { model: scriptedModel(['No.', verdict(false), 'Sorry.', verdict(true)]) });
  await chat.say('It broke.');
  expect(chat.answer).toBe('Sorry.');
});

it('a judge sends an answer back until it passes', async () => {
  const verdict = (pass: boolean) => says(JSON.stringify({ pass, reason: 'Say sorry.' }));
  const model = (await FakeModel.start()).will(says('No.'), verdict(false), says('Sorry.'), verdict(true));
  const chat = await startChat({ ...judged, provider: { baseUrl: model.baseUrl, model: 'fake' } });
  await chat.say('It broke.').finally(() => model.close());
  expect(chat.lines).toMatchObject([{ type: 'user' }, { text: 'Sorry.' }]);
});

it('structured output is rendered for the customer', async () => {
  const chat = await startChat(structured, { model: scriptedModel(['{"price":40,"days":2}']) });
  await chat.say('How much?');
  expect(chat.answer).toBe('That costs $40, and takes 2 days.');
});
