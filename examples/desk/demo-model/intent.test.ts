import { expect, it } from 'vitest';
import { type Intent, readIntent } from './intent.js';

it.each<[string, Intent]>([
  ['Refund $1,500 on order #1003.', { topic: 'refund', order: '1003', amount: 1500 }],
  ['refund 1001, 19.99 dollars', { topic: 'refund', order: '1001', amount: 19.99 }],
  ['refund $1001 on 1003', { topic: 'refund', order: '1003', amount: 1001 }],
  ['Order 1001 came broken, please refund 40', { topic: 'refund', order: '1001', amount: 40 }],
  ['A full refund for order 1001', { topic: 'refund', order: '1001', amount: 'all' }],
  ['make it 1000 instead', { topic: 'amend', amount: 1000 }],
  ['Do not refund order 1001', { topic: 'withdraw', order: '1001' }],
  ['Cancel my refund', { topic: 'withdraw' }],
  ['Cancel that order, 1002', { topic: 'cancel', order: '1002' }],
  ['Ship order 1002 to 1001 Mill Lane.', { topic: 'address', order: '1002', address: '1001 Mill Lane' }],
  ['Change the address to 5 Mill Lane for order 1002', { topic: 'address', order: '1002', address: '5 Mill Lane' }],
  ['I want to change the address of order 1002', { topic: 'address', order: '1002' }],
  ['Change my email address to a1@example.com.', { topic: 'account', email: 'a1@example.com' }],
  ['你好', {}],
])('reads "%s"', (text, intent) => {
  expect(readIntent(text)).toEqual(intent);
});
