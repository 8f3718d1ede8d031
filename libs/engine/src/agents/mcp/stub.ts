import type { MCPServer } from '@openai/agents';
import type { McpLink } from './link.js';
import type { ListedTool } from './listing.js';
import { type McpOrigin, send } from './send.js';

const notOurs = (): Promise<never> => Promise.reject(new Error('Countersign connects and closes MCP servers.'));

/**
 * What the SDK is given in place of a server, to make tools of. It lists `tools` without asking, so an outage neither
 * delays a request to the model nor changes what it offers.
 */
export function stubFor(link: McpLink, tools: ListedTool[]): MCPServer {
  const { server } = link;
  const originOf = (name: string): McpOrigin => {
    const listed = tools.find((tool) => tool.name === name);
    if (!listed) throw new Error(`${link.name} has no tool named ${name}.`);
    return { link, listed };
  };
  const callToolResult = server.callToolResult?.bind(server);
  return {
    name: server.name,
    cacheToolsList: false,
    toolFilter: server.toolFilter,
    toolMetaResolver: server.toolMetaResolver,
    customDataExtractor: server.customDataExtractor,
    toolInputGuardrails: server.toolInputGuardrails,
    toolOutputGuardrails: server.toolOutputGuardrails,
    useStructuredContent: server.useStructuredContent,
    errorFunction: server.errorFunction,
    connect: notOurs,
    close: notOurs,
    invalidateToolsCache: notOurs,
    listTools: () => Promise.resolve(tools),
    callTool: (name, ...rest) => send(originOf(name), () => server.callTool(name, ...rest)),
    callToolResult: callToolResult && ((name, ...rest) => send(originOf(name), () => callToolResult(name, ...rest))),
  };
}
