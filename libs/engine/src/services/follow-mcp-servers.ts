import { digestOf } from '../base/digest.js';
import type { Runtime } from '../runtime/runtime.js';
import type { McpLink } from '../agents/mcp/link.js';
import { parseStoredTools } from '../agents/mcp/listing.js';

function logStatus({ log }: Runtime, { name: server, problem }: McpLink): void {
  if (problem === undefined) log.info({ server }, 'An MCP server is up.');
  else log.warn({ server, problem }, 'An MCP server is down.');
}

async function keepListing({ store, log }: Runtime, link: McpLink, key: string): Promise<void> {
  const warn = (doing: string) => (error: unknown) =>
    log.warn({ err: error, server: link.name }, `The tools of an MCP server could not be ${doing}.`);
  let saving = Promise.resolve();
  const save = (): Promise<void> =>
    (saving = saving.then(() => store.listings.put(key, JSON.stringify(link.listing?.tools))).catch(warn('stored')));

  await store.listings
    .find(key)
    .then((stored) => (stored === undefined ? undefined : link.recall(parseStoredTools(stored))))
    .catch(warn('recalled'));
  link.on('listed', () => void save());
  if (link.listing?.isLive) await save();
}

/**
 * Logs each server's outages, and keeps its tools in the database. So a node that starts during an outage offers what
 * the last one did, and all nodes offer them in one order.
 */
export async function followMcpServers(runtime: Runtime): Promise<void> {
  const { links } = runtime.graph.mcp;
  for (const link of links) {
    if (link.problem !== undefined) logStatus(runtime, link);
    link.on('status', () => logStatus(runtime, link));
    link.on('lost', (problem) =>
      runtime.log.warn({ server: link.name, problem }, 'The connection to an MCP server is being made again.'),
    );
    // Servers that were given no name share one if they share a command.
    const namesakes = links.filter(({ name }) => name === link.name);
    await keepListing(runtime, link, digestOf(link.name, namesakes.indexOf(link)));
  }
}
