import { type Agent, type FunctionTool, getAllMcpTools, type MCPServer } from '@openai/agents';
import { z } from 'zod';
import { ConfigError, messageOf, type Settings } from '@app/config';
import { mcpBindingOf } from '../sdk/internals.js';

export interface McpTraits {
  effect: 'read' | 'idempotent' | 'write';
  unvouched: boolean;
}

const UNVOUCHED: McpTraits = { effect: 'write', unvouched: true };

const hintsSchema = z.object({
  annotations: z
    .object({ readOnlyHint: z.boolean(), idempotentHint: z.boolean(), destructiveHint: z.boolean() })
    .partial(),
});

/** The protocol's defaults: a tool writes, destroys and is not idempotent unless it says otherwise. */
function traitsOf(listed: unknown): McpTraits {
  const hints = hintsSchema.safeParse(listed).data?.annotations ?? {};
  if (hints.readOnlyHint) return { effect: 'read', unvouched: false };
  return { effect: hints.idempotentHint ? 'idempotent' : 'write', unvouched: hints.destructiveHint !== false };
}

async function listConnected(server: MCPServer): Promise<{ name: string }[]> {
  try {
    // The SDK has no way to ask whether the config has connected a server, except to use it.
    return await server.listTools().catch(() => server.connect().then(() => server.listTools()));
  } catch (error) {
    throw new ConfigError(
      `The MCP server "${server.name}" did not list its tools: ${messageOf(error)}. Start it, or remove it from the config.`,
      { cause: error },
    );
  }
}

/** The agents' MCP servers, and what the trusted ones said about their tools at start-up. */
export class McpServers {
  readonly servers = new Set<MCPServer>();
  private readonly vouched = new Map<string, McpTraits>();

  constructor(private readonly settings: Settings['mcp']) {}

  /** Connects the agent's servers, and returns their tools as its model will see them. */
  async toolsOf(agent: Agent): Promise<FunctionTool[]> {
    for (const server of agent.mcpServers) if (!this.servers.has(server)) await this.add(server);
    if (agent.mcpServers.length === 0) return [];
    const tools = await getAllMcpTools({ mcpServers: agent.mcpServers, ...agent.mcpConfig });
    return tools.filter((tool) => tool.type === 'function');
  }

  /** Undefined for a tool that is not from MCP. */
  traitsOf(tool: FunctionTool): McpTraits | undefined {
    const binding = mcpBindingOf(tool);
    return binding
      ? (this.vouched.get(JSON.stringify([binding.serverName, binding.toolName])) ?? UNVOUCHED)
      : undefined;
  }

  async close(): Promise<void> {
    await Promise.all([...this.servers].map((server) => server.close()));
  }

  private async add(server: MCPServer): Promise<void> {
    this.servers.add(server);
    const listed = await listConnected(server);
    if (!this.settings.get(server.name)?.trusted) return;
    for (const tool of listed) this.vouched.set(JSON.stringify([server.name, tool.name]), traitsOf(tool));
  }
}
