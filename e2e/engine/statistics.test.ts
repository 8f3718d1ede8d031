import { describe, expect, it } from 'vitest';
import { EvalService } from '@app/evals';
import { type StatisticsQuery, statisticsQuerySchema, statisticsSchema } from '@app/protocol';
import { firstIdAt } from '@app/store';
import { says } from '../support/fake-model.js';
import { operator, useRig } from './rig.js';
import { agent } from './shop.js';

const rig = useRig();

/** Each call of the fake model takes 50 tokens in, and so costs 1. */
const PRICES = { fake: { input: 20_000, output: 0 } };

const statistics = async (query: StatisticsQuery = {}) =>
  statisticsSchema.parse(await rig.engine.monitoring.statistics(operator, statisticsQuerySchema.parse(query)));

/** One run at each of these times. Events cannot be changed, so they are copied there, and the totals start over. */
async function runsAt(...times: string[]): Promise<void> {
  rig.model.otherwise = says('Hello.');
  await rig.deploy({ agent: agent('Desk'), prices: PRICES });
  for (const time of times) {
    const { id } = await (await rig.chat()).say('Hello');
    const { database } = rig.store;
    const runId = firstIdAt('run', Date.parse(time)).padEnd(36, '0');
    await database.rows(
      `INSERT INTO countersign.events ("sessionId", seq, type, at, data)
       SELECT "sessionId", seq + 100, type, $2, data FROM countersign.events WHERE "sessionId" = $1`,
      [id, time],
    );
    await database.rows(`UPDATE countersign.runs SET "createdAt" = $2, id = $3 WHERE "sessionId" = $1`, [
      id,
      time,
      runId,
    ]);
  }
  await rig.store.database.rows('UPDATE countersign.totals_progress SET until = 0');
}

const busy = async (query: StatisticsQuery) =>
  (await statistics(query)).series.filter(({ runs }) => runs > 0).map(({ at, runs, cost }) => [at, runs, cost]);

describe('buckets in a time zone', () => {
  it('are the days and the hours of a zone that is half an hour off, under its old name too', async () => {
    await runsAt('2024-06-09T23:59:59+05:30', '2024-06-10T00:00:00+05:30', '2024-06-10T09:10:00+05:30');
    const to = '2024-06-10T11:17:00+05:30';
    expect(await busy({ from: '2024-06-03T11:17:00+05:30', to, timeZone: 'Asia/Calcutta' })).toEqual([
      ['2024-06-08T18:30:00.000Z', 1, 1],
      ['2024-06-09T18:30:00.000Z', 2, 2],
    ]);
    expect(await busy({ to, timeZone: 'Asia/Kolkata' })).toEqual([
      ['2024-06-09T17:30:00.000Z', 1, 1],
      ['2024-06-09T18:30:00.000Z', 1, 1],
      ['2024-06-10T03:30:00.000Z', 1, 1],
    ]);
  });

  it('give the day on which the clocks go back its 25 hours, and each of its two 2 o’clocks', async () => {
    await runsAt('2024-10-27T02:30:00+02:00', '2024-10-27T02:30:00+01:00', '2024-10-27T23:30:00+01:00');
    const timeZone = 'Europe/Berlin';
    expect(await busy({ from: '2024-10-24', to: '2024-10-31', timeZone })).toEqual([
      ['2024-10-26T22:00:00.000Z', 3, 3],
    ]);
    const day = { from: '2024-10-27T00:00:00+02:00', to: '2024-10-28T00:00:00+01:00', timeZone };
    expect((await statistics(day)).series.map(({ runs }) => runs).join('')).toBe(`0011${'0'.repeat(20)}1`);
  });

  it.each([
    ['a short day', 'America/New_York', '2024-03-09T12:00:00Z', ['03-10T05:00', '03-11T04:00', '03-12T04:00']],
    [
      'a day with no midnight',
      'America/Santiago',
      '2024-09-07T12:00:00Z',
      ['09-08T04:00', '09-09T03:00', '09-10T03:00'],
    ],
    ['a day with two', 'America/Havana', '2024-11-02T12:00:00Z', ['11-03T04:00', '11-04T05:00', '11-05T05:00']],
  ])('follow %s', async (_name, timeZone, from, midnights) => {
    await runsAt();
    const { series } = await statistics({ from, to: new Date(Date.parse(from) + 7 * 86_400_000).toJSON(), timeZone });
    expect(series.slice(1, 4).map(({ at }) => at.slice(5, 16))).toEqual(midnights);
  });

  it('are weeks from Monday over a year, stay few over any range, and need a real zone', async () => {
    await runsAt('2024-06-12T12:00:00Z');
    const timeZone = 'Asia/Tokyo';
    expect(await busy({ from: '2024-01-03', to: '2025-01-01', timeZone })).toEqual([
      ['2024-06-09T15:00:00.000Z', 1, 1],
    ]);
    expect((await statistics({ from: '1000-01-01', to: '9999-01-01', timeZone })).series).toHaveLength(91);
    await expect(statistics({ timeZone: 'Mars/Olympus' })).rejects.toThrow('must be a time zone');
  });
});

describe('costs', () => {
  it('tell a model with no price from a free one, and a price that came later mends nothing', async () => {
    rig.model.otherwise = says('Hello.');
    const chat = await rig.start({ agent: agent('Desk') });
    await rig.deploy({ agent: agent('Desk'), prices: { ...PRICES, local: { input: 0, output: 0 } }, currency: 'EUR' });
    await chat.say('Hello');
    const evals = new EvalService(rig.engine.runtime);
    const forks = [];
    for (const model of ['local', 'other', 'fake']) forks.push(await evals.fork(operator, chat.id, { seq: 1, model }));
    expect(forks.map(({ usage }) => usage.unpricedTokens)).toEqual([0, 55, 0]);
    expect(await statistics()).toMatchObject({
      usage: { cost: 1 },
      costs: {
        currency: 'EUR',
        total: { tokens: 275, cost: 2, unpricedTokens: 110 },
        byPurpose: { conversation: { cost: 1, unpricedTokens: 55 }, fork: { cost: 1, unpricedTokens: 55 } },
        unpricedModels: ['fake', 'other'],
      },
    });
  });

  it('count a report that was published, and a round that an earlier release stored', async () => {
    await rig.deploy({ agent: agent('Desk') });
    const evals = new EvalService(rig.engine.runtime);
    const report = { cases: [], passK: [], judges: [], usage: { tokens: 100, cost: 3 } };
    const job = await evals.start(operator, { kind: 'eval', evaluation: report });
    const learning = { agents: [], usage: { tokens: 70, cost: 0 } };
    const id = firstIdAt('stu', Date.now() - 1000).padEnd(36, '0');
    await rig.store.evalJobs.add({ ...job, id, kind: 'learning', evaluation: null, learning });
    const { costs, series } = await statistics();
    expect(costs.byPurpose).toMatchObject({ eval: { cost: 3 }, learning: { tokens: 70, unpricedTokens: 70 } });
    expect(series.at(-1)).toMatchObject({ cost: 0, totalCost: 3 });
  });

  it('need a currency that is a code', async () => {
    await expect(rig.deploy({ agent: agent('Desk'), currency: '€' })).rejects.toThrow(/currency.*such as EUR/);
  });
});
