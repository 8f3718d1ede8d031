import { createHash } from 'node:crypto';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { fold, searchWordsOf, type SessionQuery } from '@app/protocol';
import { seeded } from '../../../../bench/measure.js';
import { embeddedDatabase, postgresUrl, serverDatabase } from '../../../../e2e/support/database.js';
import { query } from '../../../../e2e/support/postgres.js';
import { type DatabaseLocation, Store, type Visibility } from '../index.js';
import { candidatesFor } from './candidates.js';
import { SEARCH_INDEXES } from './indexes.js';
import { termsOf } from './terms.js';

interface Chat {
  id: string;
  userId: string;
  name: string | null;
  reason: string | null;
  texts: string[];
}

const open = (location: DatabaseLocation) => Store.open(location, (error) => expect.fail(String(error)));
const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32);
const viewer = { id: 'staff', issuer: 'app' };

const random = seeded(19);
const below = (limit: number): number => Math.floor(random() * limit);
const LETTERS = Array.from(`abcdeLONGID0123  \n'’"\\:*&|!()%_-éÜßЙς退款ｶ😀\u200b`);
const noise = (length: number): string => Array.from({ length }, () => LETTERS[below(LETTERS.length)]).join('');

const CHATS = Array.from({ length: 200 }, (_, index): Chat => ({
  id: `ses_${digest(String(index))}`,
  userId: `u${index}${noise(3)}`,
  name: index % 3 ? noise(8) : null,
  reason: index % 5 ? null : noise(12),
  texts: Array.from({ length: below(4) }, () => noise(below(40))),
}));
/** It has more trigrams than a `tsvector` holds. */
const LONG = Array.from({ length: 120_000 }, () => String.fromCodePoint(0x4e00 + below(20_000))).join('');

/** In plain SQL, as a release that knows nothing of the indexes would. */
async function write(store: Store, chats: Chat[]): Promise<void> {
  await store.database.rows(
    `WITH chats AS (SELECT * FROM json_to_recordset($1) AS chat(id text, "userId" text, name text, reason text, texts text[])),
     sessions AS (
       INSERT INTO countersign.sessions (id, "userId", issuer, "user", attention, metadata, agent, status, state,
         rejections, setups, plans, workflows, "readUntrusted", "hasCards", "inputTokens", "outputTokens", cost, seq,
         "historyLength", "historyStart", version, epoch, "epochCommits", crashes, "createdAt", "updatedAt")
       SELECT id, "userId", 'app', json_build_object('name', name),
         CASE WHEN reason IS NOT NULL THEN json_build_object('reason', reason) END, '{}', 'Desk', 'idle', '{}',
         '[]', '[]', '[]', '[]', false, true, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, now(), now() FROM chats)
     INSERT INTO countersign.events ("sessionId", seq, type, at, data)
     SELECT id, seq, 'message.user', now(), json_build_object('text', text)
     FROM chats, unnest(texts) WITH ORDINALITY AS said(text, seq)`,
    [JSON.stringify(chats)],
  );
}

async function found(store: Store, filter: Partial<SessionQuery>, scope: Visibility['scope'] = 'all') {
  const ids: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await store.sessions.list({ viewer, scope }, { ...filter, limit: 100, cursor });
    ids.push(...page.items.map(({ id }) => id));
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return ids;
}

function expected({ search = '', text }: Partial<SessionQuery>, scope: Visibility['scope']): string[] {
  const has = (places: (string | null)[], part: string) =>
    places.some((place) => place !== null && fold(place).includes(part));
  const matches = ({ id, userId, name, reason, texts }: Chat): boolean =>
    (!text || has(texts, fold(text).trim())) &&
    searchWordsOf(search).every((word) =>
      has([...texts, userId, name, word.length >= 8 ? id : null, scope === 'all' ? reason : null], word),
    );
  return CHATS.filter(matches)
    .map(({ id }) => id)
    .toSorted()
    .toReversed();
}

function partOf({ id, userId, name, reason, texts }: Chat): string {
  const places = [id, userId, name, reason, ...texts].filter((place) => place !== null && place !== '');
  const letters = Array.from(places[below(places.length)] ?? '');
  const start = below(letters.length);
  return letters.slice(start, start + 1 + below(12)).join('');
}

const chatOf = (userId: string, ...texts: string[]): Chat => ({
  id: `ses_${digest(userId)}`,
  userId,
  name: null,
  reason: null,
  texts,
});

const candidates = (store: Store, search: string) => candidatesFor(store.database, termsOf({ search, limit: 1 }, true));

it('gives an index a new name when its keys change, since a database keeps the one that it has', () => {
  expect(SEARCH_INDEXES.map(({ name, keys, rows }) => `${name} ${digest(keys + rows)}`)).toMatchInlineSnapshot(`
    [
      "events_search c376c457838522fbf22d7cd974511a5e",
      "sessions_search 75ca0f4f84cdb87c6d4f662b54df7c29",
    ]
  `);
});

for (const [name, locate] of Object.entries({ embedded: embeddedDatabase, server: serverDatabase })) {
  describe.skipIf(name === 'server' && !postgresUrl)(`a search of the ${name} database`, () => {
    let store: Store;
    beforeAll(async () => {
      store = await open(await locate());
      await write(store, CHATS);
    });
    afterAll(() => store.close());

    it('finds just what reading every session would', async () => {
      for (const [index, chat] of CHATS.slice(0, 120).entries()) {
        const filter = [
          { search: partOf(chat) },
          { search: `${partOf(chat)} ${partOf(chat)}` },
          { text: partOf(chat) },
          { search: partOf(chat), text: noise(1) },
        ][below(4)];
        const scope = index % 3 ? 'all' : 'reviewed';
        expect([filter, await found(store, { ...filter }, scope)]).toEqual([filter, expected({ ...filter }, scope)]);
      }
    });

    it('looks at few sessions for a part of an id, wherever that starts', async () => {
      const id = `ses_${digest('7')}`;
      for (let start = 0; start <= id.length - 8; start += 1) {
        const ids = await candidates(store, id.slice(start, start + 8));
        expect(ids).toContain(id);
        expect(ids?.length).toBeLessThan(5);
      }
    });

    it('finds a session while it runs, and afterwards', async () => {
      const chat = chatOf('quixote');
      await write(store, [chat]);
      for (const status of ['running', 'idle']) {
        await store.database.rows(`UPDATE countersign.sessions SET status = $2 WHERE id = $1`, [chat.id, status]);
        expect(await candidates(store, 'quixote')).toEqual([chat.id]);
      }
    });

    it('follows a new name, a message too long for the index, and an erasure', async () => {
      const id = `ses_${digest('new')}`;
      await write(store, [{ id, userId: 'kim', name: 'Kim', reason: null, texts: [`${LONG} zeppelin`] }]);
      await store.database.rows(`UPDATE countersign.sessions SET "user" = '{"name":"Müller"}' WHERE id = $1`, [id]);
      expect([await found(store, { search: 'muller' }), await found(store, { text: 'zeppel' })]).toEqual([[id], [id]]);
      await store.eraser.eraseUser({ id: 'kim', issuer: 'app' });
      expect(await candidates(store, 'zeppelin')).toEqual([]);
    });
  });
}

it.skipIf(!postgresUrl)('finds the one session in which two common words meet', async () => {
  const store = await open(await serverDatabase());
  onTestFinished(() => store.close());
  const both = chatOf('kettle', 'And a jacket');
  const others = Array.from({ length: 4000 }, (_, index) => chatOf(`u${index}`, index % 2 ? 'A kettle' : 'A jacket'));
  await write(store, [both, ...others]);
  // Each search takes another sample, and few samples have that session.
  for (let round = 0; round < 5; round += 1) expect(await found(store, { search: 'jacket kettle' })).toEqual([both.id]);
});

describe.skipIf(!postgresUrl)('a large database with no search index', () => {
  const BUILDS = `SELECT pid FROM pg_stat_progress_create_index WHERE datname = current_database()`;
  /** An open write keeps any build from ending until `release`. */
  async function unindexed() {
    const location = await serverDatabase();
    const running = await open(location);
    onTestFinished(() => running.close());
    await running.database.rows('DROP INDEX countersign.events_search');
    await write(
      running,
      Array.from({ length: 8000 }, (_, index) => chatOf(`u${index}`, `About u${index}`)),
    );
    const writer = new pg.Client(location.url);
    await writer.connect();
    await writer.query('BEGIN; LOCK countersign.events IN ROW EXCLUSIVE MODE');
    return { location, running, release: () => writer.end() };
  }

  it('is indexed by one of the nodes that start, while the others write and search', async () => {
    const { location, running, release } = await unindexed();
    const nodes = await Promise.all([open(location), open(location)]);
    for (const node of nodes) onTestFinished(() => node.close());
    await expect.poll(() => query(location.url, BUILDS)).toHaveLength(1);
    const late = chatOf('late', 'About a zeppelin');
    await write(running, [late]);
    expect([await candidates(running, 'zeppelin'), await found(running, { text: 'zeppelin' })]).toEqual([
      undefined,
      [late.id],
    ]);
    await release();
    await expect.poll(() => candidates(running, 'about zeppelin')).toEqual([late.id]);
  });

  it('gets the last step of a build that outlived its node', async () => {
    const location = await serverDatabase();
    await (await open(location)).close();
    await query(location.url, 'ALTER INDEX countersign.events_search ALTER COLUMN 1 SET STATISTICS -1');
    await (await open(location)).close();
    const target = `SELECT attstattarget AS target FROM pg_attribute WHERE attrelid = 'countersign.events_search'::regclass`;
    expect(await query(location.url, target)).toEqual([{ target: 0 }]);
  });

  it('lets a node stop during the build, and is indexed by the next after the build was cut off', async () => {
    const { location, running, release } = await unindexed();
    const first = await open(location);
    await expect.poll(() => query(location.url, BUILDS)).toHaveLength(1);
    await first.close();
    await query(location.url, `SELECT pg_terminate_backend(pid, 10000) FROM (${BUILDS}) builds`);
    await release();
    expect(await candidates(running, 'zeppelin')).toBeUndefined();
    const next = await open(location);
    onTestFinished(() => next.close());
    await expect.poll(() => candidates(running, 'zeppelin')).toEqual([]);
  });
});
