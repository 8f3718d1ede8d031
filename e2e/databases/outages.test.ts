import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { DatabaseUnavailable, openNotifyPool, type Store } from '@app/store';
import { latch, reviewer } from '../engine/rig.js';
import { refunds, REVIEW_REFUNDS, Shop } from '../engine/shop.js';
import { postgresUrl, serverDatabase } from '../support/database.js';
import { query } from '../support/postgres.js';
import { alter, alterForNew, apiOn, READ_ONLY, rigOn, WRITABLE } from './managed.js';

const addJob = ({ database, queue }: Store) =>
  database.transaction((sql) => queue.add([{ queue: 'study', id: randomUUID(), data: { studyId: 'x' } }], sql));

describe.skipIf(!postgresUrl)('a failover', () => {
  it('keeps the result of a write that returns while the database is read-only', async () => {
    const [database, shop, paid] = [await serverDatabase(), new Shop(), latch<string>()];
    const rig = await rigOn(database);
    shop.behaviour.refund = () => paid.opened;
    rig.model.will(refunds(40));
    const chat = await rig.start({ agent: shop.billing(), policy: [REVIEW_REFUNDS] });
    const { id, digest } = await chat.card();
    await rig.engine.approvals.decide(reviewer, id, { decision: 'approve', digest: digest ?? '' });
    await expect.poll(() => shop.ran('refund')).toHaveLength(1);

    await alter(database, READ_ONLY);
    paid.open('Paid.');
    await expect.poll(() => rig.logs.join('\n')).toMatch(/heartbeat: .*read-only/);
    await alterForNew(database, WRITABLE);
    await chat.settled();
    expect([await chat.outcomes(), await chat.replies(), shop.ran('refund').length]).toEqual([['ok'], ['Fine.'], 1]);
  });

  it('takes no job from a live node whose heartbeats it kept out', async () => {
    const [database, done, attempts] = [await serverDatabase(), latch(), [] as number[]];
    const rig = await rigOn(database);
    await addJob(rig.store);
    const consumer = rig.store.queue.consume('study', 2, ({ attempt }) => (attempts.push(attempt), done.opened));
    onTestFinished(() => (done.open(), consumer.stop()));
    await expect.poll(() => attempts).toEqual([0]);

    await alter(database, READ_ONLY);
    const longAgo = `now() - interval '1 minute'`;
    await query(database.url, `BEGIN READ WRITE; UPDATE countersign_jobs.job SET heartbeat_on = ${longAgo}; COMMIT`);
    await expect.poll(() => rig.logs.join('\n')).toMatch(/heartbeat: .*read-only/);
    await alterForNew(database, WRITABLE);
    const beating = `SELECT retry_count AS attempt FROM countersign_jobs.job WHERE heartbeat_on > ${longAgo}`;
    await expect.poll(() => query(database.url, beating)).toHaveLength(1);
    expect([await query(database.url, beating), attempts]).toEqual([[{ attempt: 0 }], [0]]);
  });

  it('leaves no pooled connection on the old primary, once one has found it read-only', async () => {
    const { store } = await rigOn(await serverDatabase());
    const onThree = (statement: string) =>
      Promise.all([1, 2, 3].map(() => store.database.transaction((sql) => sql.rows(statement))));
    await onThree(READ_ONLY);
    await expect(addJob(store)).rejects.toThrow(DatabaseUnavailable);
    expect((await onThree('SHOW transaction_read_only')).flat()).toEqual(
      [1, 2, 3].map(() => ({ transaction_read_only: 'off' })),
    );
  });

  it('has a node stop listening on the old primary, and not listen again until it reaches the new one', async () => {
    const database = await serverDatabase();
    const pool = await openNotifyPool(database.url, () => undefined);
    onTestFinished(() => pool.end());
    const ended = once(await pool.connect(), 'end');
    await alterForNew(database, READ_ONLY);
    await pool.query(READ_ONLY);
    await expect(pool.query('CREATE TABLE written ()')).rejects.toThrow('read-only');
    await ended;
    await expect(pool.query('LISTEN news')).rejects.toThrow('read-only');
    await alterForNew(database, WRITABLE);
    await pool.query('LISTEN news');
  });
});

describe.skipIf(!postgresUrl)('an outage', () => {
  it.each([
    ['read-only', READ_ONLY, WRITABLE],
    ['not answering', 'ALLOW_CONNECTIONS false', 'ALLOW_CONNECTIONS true'],
  ])('is one error from every driver while the database is %s', async (summary, begin, end) => {
    const database = await serverDatabase();
    const { store } = await rigOn(database);
    const writes = [
      () => store.database.rows('DELETE FROM countersign.holds'),
      () => store.listings.put('through TypeORM', '[]'),
      () => store.rateLimits.limiter('test', 5, 60).take('key'),
      () => addJob(store),
    ];
    await alter(database, begin);
    await Promise.allSettled([store.ping()]);
    for (const write of writes) {
      await expect(write()).rejects.toMatchObject({
        name: 'DatabaseUnavailable',
        summary: expect.stringContaining(summary),
      });
    }
    await alterForNew(database, end);
    for (const write of writes) await write();
  });

  it('gets 503 from the API, and from the audit export before it has begun', async () => {
    const database = await serverDatabase();
    const { api } = await apiOn(database);
    const answerTo = async (method: string, route: string) => {
      const { status, body, headers } = await api.request(method, route, method === 'POST' ? {} : undefined);
      return [status, body?.code, headers.get('retry-after'), headers.get('content-disposition')];
    };
    const refusal = [503, 'unavailable', '1', null];
    await alter(database, READ_ONLY);
    expect(await answerTo('POST', '/v1/sessions')).toEqual(refusal);
    await api.get('/v1/sessions');

    await alter(database, 'ALLOW_CONNECTIONS false');
    for (const route of ['/v1/audit', '/v1/audit?format=csv', '/v1/approvals', '/readyz'])
      expect([route, await answerTo('GET', route)]).toEqual([route, refusal]);
  });

  it('that cuts an audit export leaves it marked as incomplete, even over HTTP/1.0', async () => {
    const database = await serverDatabase();
    const { api, url, token } = await apiOn(database);
    const { id } = await api.post('/v1/sessions');
    // The connection is lost when the second batch reaches its last event.
    await query(
      database.url,
      `INSERT INTO countersign.events ("sessionId", seq, type, at, data)
         SELECT '${id}', seq, 'handoff', date_trunc('second', now()), '{}' FROM generate_series(1, 1500) seq;
       CREATE FUNCTION cut() RETURNS json LANGUAGE sql STABLE
         AS 'SELECT to_json(pg_terminate_backend(pg_backend_pid())::text || pg_sleep(60)::text)';
       ALTER TABLE countersign.events RENAME TO kept;
       CREATE VIEW countersign.events AS SELECT "sessionId", seq, "runId", type, at,
         CASE WHEN seq = 1500 THEN cut() ELSE data END AS data FROM countersign.kept;
       CREATE INDEX ON countersign.kept (at, "sessionId", seq)`,
    );
    await alter(database, 'SET enable_sort = off');
    await expect.poll(() => api.get('/readyz')).toBeDefined();

    await expect(api.request('GET', '/v1/audit')).rejects.toThrow('terminated');
    const socket = connect(Number(new URL(url).port), '127.0.0.1');
    socket.write(`GET /v1/audit?format=csv HTTP/1.0\r\nauthorization: Bearer ${token}\r\n\r\n`);
    expect(await text(socket)).toMatch(/^HTTP\/1.1 200 [^]*,1000,.*\r\nINCOMPLETE: The database is not answering.*\n$/);
  });
});
