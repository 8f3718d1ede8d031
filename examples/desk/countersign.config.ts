import { fileURLToPath } from 'node:url';
import { defineConfig, withinTotal } from 'countersign';
import { z } from 'zod';
import { createDesk } from './agents.js';
import { givesReason } from './checks.js';
import { DEMO_NOTICE, DemoModel } from './demo-model/demo-model.js';
import { previewAddress, previewCancellation, previewEmail, previewRefund } from './previews.js';
import { Shop } from './shop/shop.js';
import type { DeskContext } from './tools.js';

const { OPENAI_API_KEY, OPENAI_BASE_URL, OPENAI_MODEL, PROXIES, SHOP_DIR } = process.env;
const isDemo = !OPENAI_API_KEY && !OPENAI_BASE_URL;

const { triage, orders } = createDesk(isDemo ? new DemoModel() : undefined);

export default defineConfig({
  agent: triage,
  entries: { order: { agent: orders, site: { title: 'Help with your order' } } },
  // It goes into the instructions, so it can be nothing but a number.
  sessionInput: z.object({
    order: z
      .string()
      .regex(/^\d{1,10}$/)
      .optional(),
  }),
  attachments: { types: ['image/jpeg', 'image/png', 'image/webp', 'application/pdf'] },
  provider: { model: OPENAI_MODEL || undefined },
  context: ({ user, input }): DeskContext => ({
    shop: new Shop(SHOP_DIR || '.countersign/shop', user.id),
    order: input?.order,
  }),
  tools: {
    list_orders: { effect: 'read' },
    lookup_order: { effect: 'read', show: ['number', 'item', 'status'] },
    trace_parcel: { effect: 'read', deferred: { expiresIn: '4h' } },
    get_account: { effect: 'read' },
    // The shop knows a repeated call by its id, so these can run again after a crash with nobody asked.
    refund: {
      effect: 'idempotent',
      preview: previewRefund,
      checks: [withinTotal({ by: 'lookup_order', key: 'order', amount: 'amount', total: 'total' }), givesReason],
    },
    cancel_order: { effect: 'idempotent', preview: previewCancellation },
    change_address: { effect: 'idempotent', preview: previewAddress },
    change_email: { effect: 'idempotent', preview: previewEmail },
  },
  policy: [
    { name: 'final-sale', tool: 'refund', when: 'facts.finalSale', action: 'deny' },
    { name: 'more-than-paid', tool: 'refund', when: 'args.amount > facts.refundable', action: 'deny' },
    {
      name: 'large-refund',
      tool: 'refund',
      // The order's running total, so that a refund cannot slip under the limit in parts.
      when: 'facts.refundedAfter > 1000',
      action: 'review',
      roles: ['finance'],
      approvals: 2,
      escalate: { after: '30m', roles: ['manager'] },
    },
    {
      name: 'refund',
      tool: 'refund',
      action: 'review',
      guidance: 'Check that the reason fits the amount. For damage, look for a photo.',
    },
    { name: 'order-change', tool: ['cancel_order', 'change_address'], action: 'confirm', expiresIn: '1h' },
    { name: 'to-accounts', handoff: 'Accounts', action: 'review' },
    { name: 'email-change', tool: 'change_email', action: 'confirm', expiresIn: '1h' },
  ],
  evals: { cases: fileURLToPath(new URL('evals', import.meta.url)) },
  askForPersonOnFailure: true,
  auth: { proxies: Number(PROXIES || 0) },
  site: {
    title: 'Support desk',
    notice: isDemo ? DEMO_NOTICE : undefined,
    names: {
      tools: {
        list_orders: 'Your orders',
        lookup_order: 'Your order',
        get_account: 'Your account',
        trace_parcel: 'Tracing your parcel',
        refund: 'Refund',
        cancel_order: 'Cancelling an order',
        change_address: 'Change of address',
        change_email: 'Change of email',
      },
    },
  },
});
