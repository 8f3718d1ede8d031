import { calls, handsTo, says } from './fake-model.js';

const order = { order: 'A-1' };

/** What a model that passes the trials of `doctor --live` replies. */
export const ABLE = [
  [calls('lookup_order', order), says('Shipped.')],
  [handsTo('Refunds'), says('Refunds here.')],
  [calls('refund_order', order), says('Not yet.'), says('Refunded.')],
].flat();
