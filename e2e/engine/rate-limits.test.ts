import { Agent } from '@openai/agents';
import { beforeEach, expect, it } from 'vitest';
import { useRig } from './rig.js';

const rig = useRig();
beforeEach(() => rig.deploy({ agent: new Agent({ name: 'Desk' }) }));

const endAllWindows = () => rig.store.database.rows('UPDATE countersign.rate_limits SET expire = 1');

it('gives each key exactly its points when many ask at once, and again in the next window', async () => {
  const limiter = rig.store.rateLimits.limiter('test', 3, 60);
  const keys = Array.from({ length: 40 }, (_, index) => `key ${(index * 7) % 5}`);
  const allowed = async () => {
    const waits = await Promise.all(keys.map((key) => limiter.take(key)));
    expect(Math.max(...waits)).toBeLessThanOrEqual(60);
    return keys.filter((_, index) => waits[index] === 0).toSorted();
  };
  const threeEach = [0, 1, 2, 3, 4].flatMap((number) => Array.from({ length: 3 }, () => `key ${number}`));
  expect(await allowed()).toEqual(threeEach);
  expect(await allowed()).toEqual([]);
  await endAllWindows();
  expect(await allowed()).toEqual(threeEach);
});

it('deletes only the counts whose window has ended', async () => {
  const limiter = rig.store.rateLimits.limiter('test', 1, 60);
  await limiter.take('old');
  await endAllWindows();
  await limiter.take('new');
  await rig.store.rateLimits.deleteEnded();
  expect(await rig.store.database.rows('SELECT key FROM countersign.rate_limits')).toHaveLength(1);
  expect(await limiter.take('new')).toBeGreaterThan(0);
});
