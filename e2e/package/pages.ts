import { expect } from 'vitest';

/** Both pages load, with every script and style that they name. */
export async function expectPages(url: string): Promise<void> {
  for (const page of ['/', '/console']) {
    const html = await (await fetch(url + page)).text();
    const assets = html.match(/\/assets\/[^"]+/g) ?? [];
    expect(assets).toContainEqual(expect.stringMatching(/\.js$/));
    for (const asset of assets) expect(await fetch(url + asset)).toMatchObject({ url: url + asset, status: 200 });
  }
}
