import assert from 'node:assert/strict';
import { test } from 'node:test';
import { judgeCall, scriptedModel, startChat } from 'countersign/testing';
import config from './countersign.config.js';

void test('a refund is reviewed, and a very large one is denied', async () => {
  const refund = (amount: number) => judgeCall(config, { tool: 'refund', arguments: { order: '1001', amount } });
  assert.equal((await refund(40)).action, 'review');
  assert.deepEqual(await refund(5000), { action: 'deny', rule: 'too-large' });
});

void test('what is paid is what the reviewer approved', async () => {
  const paid: unknown[] = [];
  const chat = await startChat(config, {
    model: scriptedModel([
      { calls: [{ tool: 'transfer_to_Billing' }] },
      { calls: [{ tool: 'refund', arguments: { order: '1001', amount: 90 } }] },
      'That is refunded.',
    ]),
    tools: { refund: ({ amount }) => paid.push(amount) },
  });

  await chat.say('Please refund order 1001.');
  assert.equal(chat.cards[0]?.preview?.summary, 'Refund $90 on order 1001');
  assert.deepEqual(paid, []);

  await chat.approve({ arguments: { order: '1001', amount: 45 } });
  assert.deepEqual(paid, [45]);
  assert.equal(chat.answer, 'That is refunded.');
});
