import { open } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { importData } from '@app/store';
import { says } from '../support/fake-model.js';
import { Chat, customer, useRig } from './rig.js';
import { ROUTES } from './routes.js';
import { looksUp, refundOf } from './shop.js';
import { Stage } from './situations.js';

const rig = useRig();

/**
 * Exported by the release a4111c8. Both sessions have an open card and long call ids. One is on Chat Completions, with
 * parallel calls and a message during the pause. The other is on Responses, with a reasoning item.
 */
const EXPORT = new URL('fixtures/format-1-paused.jsonl', import.meta.url);

it.each(Object.entries(ROUTES))('sessions that format 1 paused go on at %s', async (_name, routeAt) => {
  await importData(rig.store, lines());
  const stage = new Stage(rig, routeAt(rig.model.baseUrl));
  await stage.deploy();
  for (const { id } of (await rig.engine.sessions.list(customer, { limit: 10 })).items) {
    const chat = new Chat(rig, customer, id);
    stage.will(looksUp(), says('Paid.'), says('You are welcome.'));
    await chat.decide('approve');
    expect((await (await chat.say('Thanks.')).replies()).slice(-2)).toEqual(['Paid.', 'You are welcome.']);
    expect(rig.model.lastSeen).toMatch(/Refund A-1.*refund ok.*Paid.*Thanks/);
  }
  expect(stage.shop.ran('refund')).toEqual([refundOf(50), refundOf(40)]);
});

async function* lines() {
  yield* (await open(EXPORT)).readLines();
}
