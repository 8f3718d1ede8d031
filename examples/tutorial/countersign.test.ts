import assert from 'node:assert/strict';
import { test } from 'node:test';
import { judgeCall, scriptedModel, startChat } from 'countersign/testing';
import config from './countersign.config.js';

const call = { tool: 'cancel_booking', arguments: { booking: 'B-2' } };

void test('the guest confirms a cheap cancellation, and staff review a costly one', async () => {
  assert.equal((await judgeCall(config, { ...call, facts: { price: 500 } })).action, 'confirm');
  assert.equal((await judgeCall(config, { ...call, facts: { price: 501 } })).action, 'review');
});

void test('a cancellation that is rejected does not run', async () => {
  const cancelled: unknown[] = [];
  const chat = await startChat(config, {
    model: scriptedModel([{ calls: [call] }, 'I am sorry, it cannot be cancelled.']),
    tools: { cancel_booking: ({ booking }) => cancelled.push(booking) },
  });
  await chat.say('Please cancel B-2.');
  assert.equal(chat.cards[0]?.rule, 'costly');
  await chat.reject({ reason: 'It starts today.' });
  assert.deepEqual(cancelled, []);
});
