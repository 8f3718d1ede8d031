import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError, type Settings } from '@app/config';
import { type CompiledConfig, openWorkflows } from '@app/engine';
import { agentGraphSchema, callSchema, eventSchema, openWorkflowSchema, pageSchema } from '@app/protocol';
import { sessionSchema } from '@app/protocol';
import type { Records } from '@app/reporting';
import { findRunningServer, refuseOtherApp, Store } from '@app/store';
import { withCompiledConfig } from './compiled-config.js';
import { databaseOf, type DataOptions, reportToStandardError } from './options.js';
import { tokensOf } from './tokens.js';

export interface CheckOptions extends DataOptions {
  config?: string | Settings;
  json?: boolean;
}

const HOUR_MS = 3_600_000;

/** The embedded database admits one process, so while a server has it we ask the server. */
async function recordsAtServer(url: string, options: DataOptions, settings: Settings): Promise<Records> {
  const token = await (await tokensOf(options)).sign({ id: 'countersign-command', roles: ['operator'] }, HOUR_MS);
  const get = async (route: string, query: object): Promise<unknown> => {
    const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
      value === undefined ? [] : [[name, String(value)]],
    );
    const response = await fetch(`${url}${route}?${new URLSearchParams(given).toString()}`, {
      headers: { authorization: `Bearer ${token}` },
    });
    if (response.ok) return response.json();
    throw new ConfigError(`The server at ${url} answered ${response.status}. Set COUNTERSIGN_SECRET as it has it.`);
  };
  refuseOtherApp(agentGraphSchema.pick({ app: true }).parse(await get('/v1/graph', {})).app, settings);
  return {
    sessions: async (query) =>
      pageSchema(sessionSchema.partial({ entry: true, input: true, unread: true })).parse(
        await get('/v1/sessions', query),
      ),
    session: async (id) =>
      sessionSchema
        .pick({ entry: true, input: true })
        .partial()
        .parse(await get(`/v1/sessions/${id}`, {})),
    events: async (id, query) => pageSchema(eventSchema).parse(await get(`/v1/sessions/${id}/events`, query)),
    calls: async (query) => pageSchema(callSchema).parse(await get('/v1/calls', query)),
    workflows: async (query) => pageSchema(openWorkflowSchema).parse(await get('/v1/workflows', query)),
  };
}

async function withRecords<Result>(
  options: DataOptions,
  settings: Settings,
  use: (records: Records | undefined) => Promise<Result>,
): Promise<Result> {
  const location = databaseOf(options);
  if ('directory' in location) {
    const url = await findRunningServer(location.directory);
    if (url) return use(await recordsAtServer(url, options, settings));
    if (!existsSync(join(location.directory, 'postgres'))) return use(undefined);
  }
  const store = await Store.openToRead(location, reportToStandardError, settings);
  const everything = { viewer: { id: '', issuer: '', name: '' }, scope: 'all' } as const;
  try {
    return await use({
      sessions: (query) => store.sessions.list(everything, query),
      session: (id) => store.sessions.find(id),
      async events(id, { after, limit }) {
        const { items, hasMore } = await store.events.page(id, after, limit);
        return { items, nextCursor: hasMore ? String(items.at(-1)?.seq) : null };
      },
      calls: (query) => store.calls.list(query),
      workflows: (query) => openWorkflows(store, query),
    });
  } finally {
    await store.close();
  }
}

/** Sets a config beside what a deployment has stored, changing nothing. `records` is undefined where there is no data. */
export function withDeployment<Result>(
  options: CheckOptions,
  use: (compiled: CompiledConfig, records: Records | undefined) => Promise<Result>,
): Promise<Result> {
  return withCompiledConfig(options.config, (compiled) =>
    withRecords(options, compiled.settings, (records) => use(compiled, records)),
  );
}
