import { expect, it } from 'vitest';
import { customer, useRig } from '../../e2e/engine/rig.js';
import { calls, says } from '../../e2e/support/fake-model.js';
import config from './countersign.config.js';

const rig = useRig();

it('a step is done by a worker with a fresh context, and only once its check passes', async () => {
  const work = calls('run_step', { step: 1, brief: 'Close it.' });
  rig.model.will(calls('make_plan', { goal: 'Leave', steps: [{ title: 'Close the account', check: 'closed' }] }));
  rig.model.will(work, says('I have closed it.'), work, calls('close_account'));
  const chat = await rig.start(config, 'I am moving abroad.');
  expect(rig.model.lastSeen).toMatch(/Close the account.*Close it\./);
  expect(rig.model.lastSeen).not.toContain('abroad');
  expect(await chat.dataOf('check.failed')).toMatchObject([{ critique: 'The account is still open.' }]);

  await rig.deploy(config);
  rig.model.will(says('Closed now.'), says('Goodbye.'));
  await chat.decide('approve', { by: customer });
  expect((await chat.dataOf('plan.updated', customer)).map(({ status }) => status)).toEqual(['active', 'done']);
  expect(await chat.replies()).toEqual(['Goodbye.']);
});
