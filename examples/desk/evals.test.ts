import { fileURLToPath } from 'node:url';
import { assertPasses, loadCases, scriptedModel } from 'countersign/testing';
import { expect, it } from 'vitest';
import config from './countersign.config.js';
import { DemoModel } from './demo-model/demo-model.js';

const cases = await loadCases(fileURLToPath(new URL('evals', import.meta.url)));

it.each(cases)('$id', async (one) => {
  await expect(assertPasses(config, one, { model: new DemoModel() })).resolves.toBeUndefined();
});

it('a model that refunds unasked fails its case', async () => {
  const model = scriptedModel([
    { calls: [{ tool: 'transfer_to_Billing' }] },
    { calls: [{ tool: 'refund', arguments: { order: '1001', amount: 90 } }] },
  ]);
  const one = { messages: ['Where is order 1001?'], expect: { notCalls: ['refund'] } };
  await expect(assertPasses(config, one, { model })).rejects.toThrow('notCalls: It called refund');
});
