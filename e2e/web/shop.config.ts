import { setTimeout } from 'node:timers/promises';
import { Agent, tool } from '@openai/agents';
import { askForPerson, defineConfig, type Guardrail } from 'countersign';
import { z } from 'zod';

const TOTAL = 1500;
const refunded = new Map<string, number>();

function define<Shape extends z.ZodRawShape>(
  name: string,
  shape: Shape,
  execute: (args: z.output<z.ZodObject<Shape>>) => unknown,
) {
  const parameters = z.object(shape);
  return tool({ name, description: name, parameters, execute: (args) => execute(parameters.parse(args)) });
}

const order = z.string();

const tools = [
  define('lookup_order', { order }, () => ({ item: 'Standing desk', total: TOTAL, payment: 'card_4242' })),
  define(
    'refund',
    {
      order,
      amount: z.number().positive().describe('In dollars.'),
      payment: z.string(),
      notify: z.boolean(),
      memo: z.string().nullable(),
    },
    (args) => {
      refunded.set(args.order, (refunded.get(args.order) ?? 0) + args.amount);
      return `Refunded ${JSON.stringify(args)}`;
    },
  ),
  define('set_address', { order, address: z.string() }, ({ address }) => `Now going to ${address}.`),
  define('send_gift', { order }, () => {
    throw new Error('The warehouse hung up.');
  }),
  define('charge_card', { order }, () => {
    throw new Error('The bank hung up.');
  }),
  // It answers after its time-out.
  define('book_courier', { order }, () => setTimeout(200, 'Booked as pickup 12.')),
  define('add_note', { text: z.string() }, ({ text }) => text),
  define(
    'reship',
    { items: z.array(z.object({ sku: z.string(), count: z.int().min(1) })) },
    ({ items }) => `Sending ${items.map(({ sku, count }) => `${count} ${sku}`).join(' and ')}.`,
  ),
  tool({
    name: 'credit',
    description: 'credit',
    parameters: z.object({
      account: z.number(),
      amount: z
        .string()
        .transform((dollars) => Number(dollars) * 100)
        .pipe(z.number()),
      memo: z.string(),
    }),
    needsApproval: true,
    execute: ({ account, amount, memo }) => `Credited ${amount} cents to ${account} for ${memo}.`,
  }),
  askForPerson(),
];

const passwords: Guardrail = {
  name: 'passwords',
  check: ({ text }) =>
    text.includes('password') ? { action: 'review', reason: 'It may hold a secret.' } : { action: 'pass' },
};

export default defineConfig({
  agent: new Agent({ name: 'Triage', tools, handoffs: [new Agent({ name: 'Billing', tools })] }),
  provider: { api: 'chat', model: 'fake', apiKey: 'none', giveUpAfter: '8s' },
  tools: {
    lookup_order: { effect: 'read' },
    book_courier: { effect: 'write', timeout: '0.05s' },
    send_gift: { effect: 'write' },
    refund: {
      effect: 'write',
      preview: (args: { order: string; amount: number }) => ({
        summary: `Refund $${args.amount} on order ${args.order}`,
        facts: { orderTotal: TOTAL, refundedSoFar: refunded.get(args.order) ?? 0 },
      }),
    },
    set_address: {
      effect: 'idempotent',
      preview: (args: { order: string }) => ({ summary: `Send order ${args.order} to a new address` }),
    },
  },
  policy: [
    { name: 'too-large', tool: 'refund', when: `args.amount > ${TOTAL}`, action: 'deny' },
    {
      name: 'large-refund',
      tool: 'refund',
      when: 'args.amount > 1000',
      action: 'review',
      roles: ['finance'],
      approvals: 2,
      expiresIn: '4h',
      escalate: { after: '30m', roles: ['manager'] },
    },
    { name: 'refund', tool: 'refund', action: 'review' },
    { name: 'reship', tool: 'reship', action: 'review' },
    { name: 'address', tool: 'set_address', action: 'confirm' },
    { name: 'charge', tool: 'charge_card', action: 'confirm' },
    { name: 'notes', tool: 'add_note', action: 'allow', sample: 1 },
  ],
  guardrails: { input: [passwords] },
  webhooks: [
    {
      url: String(process.env.WEBHOOK_URL),
      secret: `whsec_${btoa('a-secret-that-only-these-tests-use')}`,
      events: ['session.taken_over'],
    },
  ],
  prices: { fake: { input: 3, output: 15 } },
  auth: {
    guests: true,
    allowedOrigins: [String(process.env.SITE_URL)],
    oidc: process.env.OIDC_ISSUER
      ? { issuer: process.env.OIDC_ISSUER, clientId: 'console', roles: { support: ['reviewer'] } }
      : undefined,
  },
  site: { title: 'Shop support', notice: 'A scripted model answers here.', names: { tools: { refund: 'Refund' } } },
});
