import { expect, it } from 'vitest';
import { latch, useRig } from '../../e2e/engine/rig.js';
import { type Move, says } from '../../e2e/support/fake-model.js';
import { contentOf } from '../../e2e/support/model-wire.js';
import chain from './chain.config.js';
import orchestrator from './orchestrator.config.js';
import parallel from './parallel.config.js';
import routed from './router.config.js';

const rig = useRig();
const json = (value: object) => says(JSON.stringify(value));

it('the chain pays what the reviewer approved, after a restart, and asks the model once', async () => {
  rig.model.will(json({ order: '1001', amount: 500 }));
  const chat = await rig.start(chain, 'Refund 500 on order 1001');
  expect(await chat.card()).toMatchObject({ tool: 'signOff', rule: 'sign-off', arguments: { amount: 90 } });
  await rig.deploy(chain);
  await chat.decide('approve', { arguments: { order: '1001', amount: 45 } });
  expect(await chat.replies()).toEqual(['Refunded $45 on 1001.']);
  expect((await chat.dataOf('tool.started')).map(({ tool }) => tool)).toEqual(['read', 'total', 'signOff', 'refund']);
});

it('the chain pays nothing after a rejection', async () => {
  rig.model.will(json({ order: '1001', amount: 5 }));
  const chat = await rig.start(chain);
  await chat.decide('reject');
  expect([await chat.replies(), await chat.outcomes()]).toEqual([
    ['We cannot refund this order.'],
    ['ok', 'ok', 'rejected'],
  ]);
});

it('the router takes only a listed option, and hands off', async () => {
  rig.model.will(json({ choice: 'vault' }), json({ choice: 'shipping' }), says('It ships today.'));
  const chat = await rig.start(routed, 'Where is my parcel?');
  expect([await chat.replies(), (await chat.session()).agent]).toEqual([['It ships today.'], 'Shipping']);
});

it('parallel branches ask their models at the same time', async () => {
  const second = latch();
  const afterTheOther: Move = async ({ messages }) => {
    if (rig.model.requests.length === 2) second.open();
    await second.opened;
    return json({ concerns: [contentOf(messages[0]).includes('proof') ? 'Cures colds' : 'Fools'] });
  };
  rig.model.will(afterTheOther, afterTheOther);
  expect(await (await rig.start(parallel, 'Cures colds, fools!')).replies()).toEqual(['- Cures colds\n- Fools']);
});

it('the orchestrator gives each worker only its question', async () => {
  rig.model.will(json({ questions: ['Cost?', 'Risk?', 'Risk?'] }));
  rig.model.otherwise = ({ messages }) => says(`<${messages.slice(1).map(contentOf).join('|')}>`);
  expect(await (await rig.start(orchestrator, 'Should we move?')).replies()).toEqual([
    '<<Cost?>\n\n<Risk?>\n\n<Risk?>>',
  ]);
});
