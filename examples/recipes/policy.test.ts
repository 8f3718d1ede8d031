// #region judge
import { judgeCall, scriptedModel, startChat } from 'countersign/testing';
import { expect, it } from 'vitest';
import config from './desk.config.js';

const refund = (amount: number) => ({ tool: 'refund', arguments: { order: '1001', amount } });

it('lets a small refund through only if the checks found nothing', async () => {
  const call = { ...refund(10), facts: { total: 90 } };
  expect(await judgeCall(config, call)).toEqual({ action: 'allow', rule: 'small' });
  expect(await judgeCall(config, { ...call, findings: ['Never looked up.'] })).toMatchObject({ action: 'review' });
  expect(await judgeCall(config, { ...call, facts: { total: 5 } })).toMatchObject({ action: 'deny' });
});
// #endregion

// #region chat
it('asks two people from finance once an edit makes a refund large', async () => {
  const model = scriptedModel([{ calls: [refund(40)] }, 'That is refunded.']);
  const chat = await startChat(config, { model, user: { id: 'kim' } });
  await chat.say('Please refund order 1001.');

  const edited = await chat.approve({ arguments: { order: '1001', amount: 1500 } });
  expect(edited).toMatchObject({ status: 'pending', rule: 'large', votes: [] });
  await expect(chat.approve({ by: { roles: ['reviewer'] } })).rejects.toThrow('finance');
  await chat.approve();
  expect(await chat.approve()).toMatchObject({ execution: { status: 'succeeded' } });
  expect(chat.answer).toBe('That is refunded.');
});
// #endregion
