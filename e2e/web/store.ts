import type { FrameLocator, Page } from 'playwright-core';
import { beforeAll, beforeEach } from 'vitest';
import { says } from '../support/fake-model.js';
import { tokenFor } from '../support/server-process.js';
import { tabsOn } from './browser.js';
import { Shop } from './shop.js';

/** The shop of `store.config.ts`, whose model says "Noted." unless a test has scripted something else. */
export function storeForThisFile() {
  const shop = Shop.forThisFile({ config: 'store.config.ts' });
  const tabs = tabsOn(shop);
  const hostOrigin = () => shop.site.url.replace('127.0.0.1', 'localhost');
  beforeAll(() => void shop.otherOrigins.push(hostOrigin()));
  beforeEach(() => void (shop.model.otherwise = says('Noted.')));

  /** The host's page, with these attributes on the widget's script. */
  const hostUrl = (attributes: Record<string, string> = {}) =>
    `${hostOrigin()}/?${new URLSearchParams(attributes).toString()}`;
  return {
    shop,
    tabs,
    hostUrl,
    hostPage: async (user: string, attributes = {}) =>
      tabs.open(hostUrl({ token: await tokenFor(user), ...attributes })),
    /** What the server has of this customer's: the texts that they sent in each session, oldest first. */
    storedOf: async (user: string): Promise<{ id: string; texts: string[] }[]> => {
      const customer = await shop.as(user);
      const { items: sessions } = await customer.get('/v1/sessions?limit=500');
      return Promise.all(
        sessions.toReversed().map(async ({ id }) => {
          const { items } = await customer.get(`/v1/sessions/${id}/events?limit=500`);
          return { id, texts: items.filter(({ type }) => type === 'message.user').map(({ data }) => data.text) };
        }),
      );
    },
  };
}

export async function openWidget(site: Page, label = 'Ask the shop'): Promise<FrameLocator> {
  await site.getByRole('button', { name: label }).click();
  return site.frameLocator('iframe');
}

export const box = (chat: Page | FrameLocator) => chat.getByLabel('Write a message');

export const RATE_LIMITED = {
  status: 429,
  contentType: 'application/problem+json',
  body: JSON.stringify({ code: 'rate_limited', detail: 'Too many messages.' }),
};
