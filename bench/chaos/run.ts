import { parseArgs } from 'node:util';
import { z } from 'zod';
import { withPostgres } from '../lab.js';
import { chaos } from './chaos.js';

const { values } = parseArgs({
  options: { cycles: { type: 'string', default: '1000' }, seed: { type: 'string', default: '1' } },
});
const options = z
  .object({ cycles: z.coerce.number().int().min(1).max(100_000), seed: z.coerce.number().int() })
  .parse(values);

const { broken, seen, faults } = await withPostgres((postgres) =>
  chaos(postgres, { ...options, concurrency: 60, faultEvery: 60 }),
);
console.table({ ...faults, ...seen, ...broken });
process.exitCode = Object.values(broken).some((count) => count > 0) ? 1 : 0;
