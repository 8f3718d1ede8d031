import { type Browser, type BrowserContext, chromium, type Locator, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, inject } from 'vitest';
import { ROOT, tokenFor } from '../support/server-process.js';
import { seriousFaultsOf } from './axe.js';
import type { Shop } from './shop.js';

const DESKTOP = { width: 1360, height: 860 };
export const PHONE = { width: 360, height: 740 };

/** Chromium logs these for a refusal and for a server that is away, both of which tests bring about. */
const EXPECTED_NOISE = /^Failed to load resource|^WebSocket connection to/;

/** Tabs of one browser profile, fresh for each test. A test fails if a page throws, breaks the CSP or looks elsewhere. */
export function tabsOn(shop: Shop) {
  let browser: Browser;
  let context: BrowserContext;
  const complaints: string[] = [];

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: inject('chromium') });
  });
  beforeEach(async () => {
    context = await browser.newContext({ viewport: DESKTOP, reducedMotion: 'reduce' });
    context.on('weberror', (error) => complaints.push(String(error.error())));
    context.on('console', (message) => {
      if (message.type() === 'error' && !EXPECTED_NOISE.test(message.text())) complaints.push(message.text());
    });
    context.on('request', (request) => {
      const known = [shop.url, shop.site.url, shop.provider?.url, ...shop.otherOrigins];
      if (!known.includes(new URL(request.url()).origin)) complaints.push(`A page asked for ${request.url()}`);
    });
    await context.addInitScript(
      `addEventListener('securitypolicyviolation', (event) => console.error('CSP: ' + event.blockedURI))`,
    );
  });
  afterEach(async () => {
    await context.close();
    expect(complaints.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());

  const open = async (path: string): Promise<Page> => {
    const page = await context.newPage();
    await page.goto(new URL(path, shop.url).href);
    return page;
  };
  return {
    open,
    chat: async (user: string, path = '/') => open(`${path}#token=${await tokenFor(user)}`),
    console: async (user: string, path = '', roles = ['reviewer']) =>
      open(`/console${path}#token=${await tokenFor(user, roles)}`),
  };
}

export const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });
export const log = (page: Page): Locator => page.getByRole('log');
export const card = (page: Page): Locator => page.getByRole('article', { name: 'Card' });

/** For `expect.poll`: the text that a person sees there, on one line. */
export function textOf(place: Locator): () => Promise<string> {
  return async () => (await place.allInnerTexts()).join(' ').replace(/\s+/g, ' ');
}

export async function write(page: Page, text: string, box = 'Write a message'): Promise<void> {
  await page.getByLabel(box).fill(text);
  await page.getByLabel(box).press('Enter');
}

/** Turns desktop notices on in a page that has lost the focus. They gather in its `notices`. */
export async function catchNotices(page: Page): Promise<void> {
  await page.evaluate(`
    document.hasFocus = () => false;
    window.notices = [];
    window.Notification = class extends EventTarget {
      static permission = 'granted';
      static requestPermission = async () => 'granted';
      constructor(title, { body }) { super(); notices.push(Object.assign(this, { title, body })); }
      close() {}
    };
    dispatchEvent(new Event('blur'));`);
  await page.getByLabel('Desktop notices').check();
}

/**
 * Checks, on a dark phone and a light desktop, that axe finds nothing serious and that no frame scrolls
 * sideways. With ALL_SCREENSHOTS=1 it also saves pictures of each width in both themes, for a person to look at.
 */
export async function inspect(page: Page, name: string): Promise<void> {
  const looks = [
    ['phone', PHONE, 'dark', 'of the look'],
    ['desktop', DESKTOP, 'light', 'all'],
  ] as const;
  for (const [device, size, usual, rules] of looks) {
    await page.setViewportSize(size);
    await page.evaluate(`document.activeElement.closest('form')?.scrollIntoView({ block: 'nearest' })`);
    for (const colorScheme of process.env.ALL_SCREENSHOTS ? (['dark', 'light'] as const) : []) {
      await page.emulateMedia({ colorScheme });
      // Another site's frame is drawn by a process of its own, a moment later.
      if (page.frames().length > 1) await page.waitForTimeout(300);
      await page.screenshot({ path: `${ROOT}e2e/screenshots/${name}-${device}-${colorScheme}.png` });
    }
    await page.emulateMedia({ colorScheme: usual });
    for (const frame of page.frames()) {
      expect.soft(await seriousFaultsOf(frame, rules), `${name} on a ${device}`).toEqual([]);
      const tooWide = await frame
        .locator('html, main, .scroller, .card-page, .list, .rows, .timeline, .memories')
        .evaluateAll((parts) =>
          parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.className),
        );
      expect.soft(tooWide, `${name} on a ${device}`).toEqual([]);
    }
  }
}
