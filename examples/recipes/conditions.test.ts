import { Agent, tool } from '@openai/agents';
import { lookedUp } from 'countersign';
import { judgeCall } from 'countersign/testing';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { CONDITIONS } from './conditions.js';

const items = z.array(z.object({ count: z.int() }));
const parameters = z.object({
  amount: z.number(),
  currency: z.string(),
  email: z.string(),
  memo: z.string().nullable(),
  items,
});
const agent = new Agent({
  name: 'Desk',
  tools: [tool({ name: 'pay', description: '', parameters, execute: () => '' })],
});

const tools = { pay: { preview: () => ({}), checks: [lookedUp({ by: 'lookup', key: 'email' })] } };

const MEETS_ALL = {
  arguments: { amount: 150, currency: 'USD', email: 'Ana@example.com', memo: 'Late', items: [{ count: 11 }] },
  findings: [{ check: 'looked-up', message: '' }],
  calls: [{ tool: 'verify_identity' }],
  user: { claims: { plan: 'gold' } },
  session: { readUntrusted: true },
};
const MEETS_NONE = {
  arguments: { amount: 5, currency: 'CHF', email: 'bo@other.example', memo: null, items: [] },
  state: { verified: true },
};

it.each(CONDITIONS)('the manual’s %s can hold, and can fail to', async (when) => {
  const actionOn = async (call: object) =>
    (
      await judgeCall(
        { agent, tools, policy: [{ name: 'rule', tool: 'pay', when, action: 'deny' }] },
        { tool: 'pay', facts: { total: 100 }, ...call },
      )
    ).action;
  expect([await actionOn(MEETS_ALL), await actionOn(MEETS_NONE)]).toEqual(['deny', 'allow']);
});
