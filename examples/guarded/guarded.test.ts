import { expect, it } from 'vitest';
import { useRig } from '../../e2e/engine/rig.js';
import { calls, says } from '../../e2e/support/fake-model.js';
import config from './countersign.config.js';

const rig = useRig();
const passes = says('{"reason":"Fine.","pass":true}');

it('reviews even a small credit once a ticket has been read, and checks the answer', async () => {
  rig.model.will(
    passes,
    calls('read_ticket', { ticket: 'T-1' }),
    calls('credit', { ticket: 'T-1', amount: 5 }),
    says('I have credited $5.'),
    passes,
  );
  const chat = await rig.start(config, 'See ticket T-1');
  expect((await chat.decide('approve')).rule).toBe('after-outside-text');
  expect([await chat.outcomes(), await chat.replies()]).toEqual([['ok', 'ok'], ['I have credited $5.']]);
});
