import { Agent, tool } from '@openai/agents';
import { defineConfig } from 'countersign';
import { z } from 'zod';

const site = String(process.env.SITE_URL);

const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" fill="#fde68a"/><path d="M8 23 16 8l8 15z" fill="#9a3412"/></svg>`;

const parameters = z.object({ order: z.string(), amount: z.number().nullish() });
const define = (name: string, result: unknown) => tool({ name, description: name, parameters, execute: () => result });
const tools = [
  define('lookup_order', { item: 'Standing desk', total: '$420.00', delivered: true, margin: 0.31 }),
  define('refund', 'Refunded.'),
  define('set_address', 'Changed.'),
  define('check_identity', 'Started.'),
];

/** A shop with all that a customer can see: entries with their own looks, files, shown results and a deferred tool. */
export default defineConfig({
  agent: new Agent({ name: 'front_desk', tools }),
  entries: {
    outlet: {
      agent: new Agent({ name: 'outlet_desk', tools }),
      site: {
        title: { en: 'Outlet', ja: 'アウトレット', ar: 'متجر التخفيضات' },
        logo: `data:image/svg+xml,${encodeURIComponent(LOGO)}`,
        colours: { brand: '#9a3412', darkBrand: '#fdba74' },
        font: { family: 'Georgia' },
        greeting: { en: 'Welcome to the outlet', ja: 'アウトレットへようこそ' },
        names: { agents: { outlet_desk: 'Outlet assistant' } },
      },
    },
    partner: {
      agent: new Agent({ name: 'partner_desk' }),
      site: {
        logo: 'https://logos.example/partner.png',
        font: { family: 'Partner Sans', url: 'https://fonts.example/sans.woff2' },
      },
    },
  },
  sessionInput: z.object({ order: z.string().optional() }),
  attachments: { types: ['image/png', 'image/jpeg', 'application/pdf'], maxSize: '300kb', maxPerMessage: 3 },
  provider: { api: 'chat', model: 'fake', apiKey: 'none' },
  tools: {
    lookup_order: { effect: 'read', show: ['item', 'total', 'delivered'] },
    check_identity: { deferred: { expiresIn: '1h' } },
    refund: {
      preview: ({ order, amount }: z.infer<typeof parameters>) => ({
        summary: 'For staff alone',
        customerSummary: `Refund of $${amount} on order ${order}`,
      }),
    },
  },
  policy: [
    { name: 'refund', tool: 'refund', action: 'review', expiresIn: '4h' },
    { name: 'address', tool: 'set_address', action: 'confirm' },
  ],
  limits: { messagesPerMinute: 10_000 },
  // By another name the host is another site, so that the browser keeps the frame's storage apart as it would in earnest.
  auth: { guests: true, allowedOrigins: [site.replace('127.0.0.1', 'localhost')] },
  site: {
    title: 'Shop support',
    // It is no image, so the chat falls back on its own mark.
    logo: `${site}/logo.png`,
    openers: [
      { en: 'Where is my order?', ja: '注文はどこですか？', ar: 'أين طلبي؟' },
      { en: 'I want to return something', ja: '返品したいです', ar: 'أريد إرجاع منتج' },
    ],
    names: {
      agents: { front_desk: { en: 'Shop assistant', ja: 'ショップ担当', ar: 'مساعد المتجر' } },
      tools: { lookup_order: { en: 'Your order', ja: 'ご注文', ar: 'طلبك' }, check_identity: 'Identity check' },
      fields: { item: { en: 'Product', ja: '商品', ar: 'المنتج' } },
    },
    messages: { de: { 'composer.label': 'Schreib uns' }, 'pt-BR': { 'composer.label': 'Escreva uma mensagem' } },
  },
});
