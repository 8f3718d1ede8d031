import { expect, it } from 'vitest';
import { chaos } from '../../bench/chaos/chaos.js';
import { withPostgres } from '../../bench/lab.js';
import { postgresUrl } from '../support/database.js';

it.skipIf(!postgresUrl)('three nodes keep their promises through each kind of fault', { tags: 'long' }, async () => {
  const { broken, seen, faults } = await withPostgres((postgres) =>
    chaos(postgres, { cycles: 100, concurrency: 12, faultEvery: 12, seed: 1 }),
  );
  expect(Object.entries(broken).filter(([, count]) => count > 0)).toEqual([]);
  expect([seen['cycles answered'], Object.entries(faults).filter(([, count]) => count === 0)]).toEqual([100, []]);
});
