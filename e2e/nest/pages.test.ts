import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { Controller, Get } from '@nestjs/common';
import { createServer as createCountersign } from 'countersign';
import { chromium } from 'playwright-core';
import { describe, expect, inject, it, onTestFinished } from 'vitest';
import { apiAt } from '../support/api.js';
import { freePort } from '../support/loopback.js';
import { tokenFor } from '../support/server-process.js';
import { button, card, inspect, log, textOf, write } from '../web/browser.js';
import { shopOptions, shopSignIn, startHost } from './host.js';

/** One browser profile. The test fails if a page throws, or asks for anything that is not there. */
async function newBrowser() {
  const browser = await chromium.launch({ executablePath: inject('chromium') });
  const context = await browser.newContext({ reducedMotion: 'reduce' });
  const faults: string[] = [];
  context.on('weberror', (error) => faults.push(String(error.error())));
  context.on('response', (response) => response.status() === 404 && faults.push(response.url()));
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  const open = async (url: string) => {
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
  return { context, open };
}

async function makeAdmin(desk) {
  await desk.getByLabel('Email').fill('admin@example.com');
  await desk.getByLabel('Name').fill('Admin 1');
  await desk.getByLabel('Password').fill('a-password-for-these-tests');
  await button(desk, 'Save and sign in').click();
  await desk.getByText('Nothing is waiting').waitFor();
}

/** Passes requests and websockets under `/help` to a port, with the path or without. */
async function proxy(from: number, to: number, strips: boolean) {
  const pathOf = (url = '') => (strips ? url.slice('/help'.length) : url);
  const server = createServer((incoming, response) => {
    const { url, method, headers } = incoming;
    if (!url?.startsWith('/help/')) return void response.writeHead(404).end();
    const onward = request({ host: '127.0.0.1', port: to, path: pathOf(url), method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    incoming.pipe(onward.on('error', () => response.destroy()));
  }).on('upgrade', ({ url, headers }, socket) => {
    const onward = connect(to, '127.0.0.1').on('error', () => socket.destroy());
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
    onward.write(`GET ${pathOf(url)} HTTP/1.1\r\n${lines.join('')}\r\n`);
    socket
      .on('error', () => onward.destroy())
      .pipe(onward)
      .pipe(socket);
  });
  await once(server.listen(from, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
}

@Controller()
class HomeController {
  @Get()
  home() {
    return '<!doctype html><title>Shop</title><script src="/assistant/embed.js"></script>';
  }
}

describe.skipIf(!inject('chromium'))('the pages', () => {
  it("take a refund in an app, with the customer's cookie and the console's in one browser", async () => {
    const { origin, url, logs, shop } = await startHost({ options: { auth: shopSignIn().auth } });
    const { context, open } = await newBrowser();
    const chat = await open(url);
    await chat.getByText('Sign in to this site to chat with us.').waitFor();
    await context.addCookies([{ name: 'shop', value: '7', url: origin }]);
    await (await open(`${url}/console`)).getByLabel('Password').waitFor();
    const desk = await open(origin + /\/assistant\/console#\S+/.exec(logs.join(' '))?.[0]);
    await makeAdmin(desk);
    expect((await context.cookies(origin)).map(({ name }) => name)).toEqual(['shop']);

    await chat.reload();
    await write(chat, 'refund');
    await desk.getByRole('link', { name: /Customer 7 \(7\)/ }).click();
    await desk.reload();
    await expect.poll(textOf(card(desk))).toContain('for Customer 7 (7)');
    await inspect(desk, 'mounted-card');
    await button(desk, 'Approve').click();
    await expect.poll(textOf(log(chat))).toContain('Fine.');
    await inspect(chat, 'mounted-chat');
    expect([shop.ran('refund').length, await button(chat, 'Sign out').count()]).toEqual([1, 0]);

    // Until the page has noticed the next customer, what the last one typed must not be sent as theirs.
    await chat.getByRole('link', { name: 'New conversation' }).click();
    await chat.route('**/v1/me', (route) => route.abort());
    await context.addCookies([{ name: 'shop', value: '8', url: origin }]);
    await write(chat, 'My address is private.');
    await chat.waitForResponse((reply) => reply.url().endsWith('/v1/sessions') && reply.status() === 401);
    expect((await apiAt(url, 'shop-8').get('/v1/sessions')).items).toEqual([]);
    await chat.unroute('**/v1/me');
    await chat.evaluate(`dispatchEvent(new Event('focus'))`);
    await chat.getByText('Customer 8').waitFor();
    expect(await chat.getByLabel('Write a message').inputValue()).toBe('');
  });

  it("show the widget in the app's own page, to whoever its cookie names", async () => {
    const { origin } = await startHost({ controllers: [HomeController], options: { auth: shopSignIn().auth } });
    const { context, open } = await newBrowser();
    await context.addCookies([{ name: 'shop', value: '7', url: origin }]);
    const site = await open(origin);
    await button(site, 'Chat').click();
    const chat = site.frameLocator('iframe');
    await write(chat, 'Hello');
    await expect.poll(textOf(log(chat))).toContain('Fine.');
    await context.clearCookies();
    await site.evaluate('Countersign.setToken(null)');
    await chat.getByText('Sign in to this site to chat with us.').waitFor();
  });

  it.each([
    ['strips the path, and the config does not name it', true, false],
    ['passes the path on', false, true],
  ])('work on a server of its own behind a proxy that %s', async (_how, strips, hasPublicUrl) => {
    const { databaseUrl, dataDir, secret, ...config } = (await shopOptions()).options;
    const port = await freePort();
    const base = `http://127.0.0.1:${port}/help`;
    const server = await createCountersign(
      { ...config, publicUrl: hasPublicUrl ? `${base}/` : undefined },
      { databaseUrl, dataDir, secret, port: 0 },
    );
    onTestFinished(() => server.stop());
    await proxy(port, Number(new URL(server.url).port), strips);
    const { open } = await newBrowser();

    const desk = await open(hasPublicUrl ? server.setupUrl : server.setupUrl.replace(server.url, base));
    await makeAdmin(desk);
    const chat = await open(`${base}/#token=${await tokenFor('customer')}`);
    await write(chat, 'refund');
    await desk.getByRole('link', { name: /customer/ }).click();
    await desk.reload();
    await button(desk, 'Approve').click();
    await chat.reload();
    await expect.poll(textOf(log(chat))).toContain('Fine.');

    const docs = await open(`${base}/docs`);
    await expect.poll(() => docs.locator('.servers select').inputValue()).toBe(base);
  });
});
