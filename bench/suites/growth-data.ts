import { query } from '../../e2e/support/postgres.js';

/** What search and statistics read. */
const TABLES = ['sessions', 'runs', 'calls', 'approvals', 'events'];
const SPAN_MS = 6 * 86_400_000;

const pick = (choices: string[], salt: string): string =>
  `('{${choices.join()}}'::text[])[1 + (hashtext(n || '${salt}') & 65535) % ${choices.length}]`;

const NAME = `${pick(['Ana', 'Ben', 'Chloé', 'Dev', 'Eva', 'Femi', 'Gus', 'Hana'], 'first')} || ' ' || CASE WHEN n = 77
  THEN 'Müller' ELSE ${pick(['Silva', 'Novak', 'Okafor', 'Tanaka', 'Meyer', 'Haddad', 'Miller'], 'last')} END`;
const ITEM = pick(['kettle', 'lamp', 'jacket', 'charger', 'blender', 'tent', 'monitor', 'backpack'], 'item');
const ORDER = `'A-' || (100000 + n * 7)`;
const QUESTION = `'Hello, the ' || ${ITEM} || ' from order ' || ${ORDER} || ' arrived broken. Can I have a refund?'
  || CASE WHEN n % 100 = 0 THEN ' It is under warranty.' WHEN n = 55 THEN ' 请退款' ELSE '' END`;
const ANSWER = `'I am sorry about the ' || ${ITEM} || '. I have refunded $40 for order ' || ${ORDER}
  || ', and it should reach your card within five working days. Is there anything else that I can help with?'`;
/** Up to ten minutes, so that the percentiles have something to sort. */
const WAIT = `(hashtext(n || 'wait') & 1048575) % 600000 * interval '1 ms'`;

/** The value of a column in copy `n`, which began at `ms`. */
function copied(table: string, { name, type }: { name: string; type: string }): string {
  const column = `t."${name}"`;
  if (['id', 'sessionId', 'runId', 'callId', 'approvalId'].includes(name))
    return `split_part(${column}, '_', 1) || '_' || stamp || right(${column}, 12) || tail`;
  if (name === 'resolvedAt') return `to_timestamp(ms / 1000.0) + (${column} - began) + ${WAIT}`;
  if (type === 'timestamptz') return `to_timestamp(ms / 1000.0) + (${column} - began)`;
  if (name === 'userId') return `'customer-' || n`;
  if (name === 'user') return `(${column}::jsonb || jsonb_build_object('id', 'customer-' || n, 'name', ${NAME}))::json`;
  if (table !== 'events' || name !== 'data') return column;
  const saying = (text: string): string => `(data::jsonb || jsonb_build_object('text', ${text}))::json`;
  return `CASE type WHEN 'message.user' THEN ${saying(QUESTION)} WHEN 'message.assistant' THEN ${saying(ANSWER)} ELSE data END`;
}

/** Copies the database's one session over the last six days, each copy with an owner and messages of its own. */
export async function fillWeek(url: string, count: number): Promise<void> {
  const [original] = await query<{ id: string; began: string }>(
    url,
    'SELECT id, "createdAt"::text AS began FROM countersign.sessions ORDER BY id DESC LIMIT 1',
  );
  const first = Date.now() - SPAN_MS - 60_000;
  for (const table of TABLES) {
    const columns = await query<{ name: string; type: string }>(
      url,
      `SELECT column_name AS name, udt_name AS type FROM information_schema.columns
       WHERE table_schema = 'countersign' AND table_name = $1 ORDER BY ordinal_position`,
      [table],
    );
    // The setting skips the checks of foreign keys, which would take most of the time.
    await query(
      url,
      `SET session_replication_role = replica; SET jit = off;
       INSERT INTO countersign.${table} SELECT ${columns.map((column) => copied(table, column)).join()}
       FROM (SELECT n, ms, lpad(to_hex(ms), 12, '0') AS stamp, left(md5(n::text), 8) AS tail, '${original?.began}'::timestamptz AS began
           FROM generate_series(1, ${count}) n, LATERAL (SELECT ${first} + n * ${Math.floor(SPAN_MS / count)}::bigint AS ms) start OFFSET 0) copies,
         LATERAL (SELECT * FROM countersign.${table}
           WHERE "${table === 'sessions' ? 'id' : 'sessionId'}" = '${original?.id}' AND n > 0 OFFSET 0) t`,
    );
  }
  await query(url, 'VACUUM ANALYZE');
  await query(url, 'CHECKPOINT');
}
