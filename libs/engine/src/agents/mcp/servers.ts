import { type Agent, type FunctionTool, getAllMcpTools, type MCPServer, type RunContext } from '@openai/agents';
import type { Tool } from '@openai/agents';
import pLimit from 'p-limit';
import { ConfigError, messageOf, type Settings } from '@app/config';
import type { McpServerState } from '@app/protocol';
import { mcpBindingOf, withMcpServers } from '../../sdk/internals.js';
import { type Adopt, McpLink } from './link.js';
import { type ListedTool, type Listing, type Traits, traitsOf, UNVOUCHED } from './listing.js';
import type { McpOrigin } from './send.js';
import { stubFor } from './stub.js';

/**
 * Takes in each agent's MCP tools, or throws and changes nothing. `isFirst` is set for a server's first answer to this
 * node, which is when the config's names can be checked against it.
 */
export type OnTools = (tools: Map<Agent, FunctionTool[]>, isFirst: boolean) => void;

type ToolsOf = (link: McpLink) => ListedTool[];

const knownTools: ToolsOf = ({ listing }) => listing?.tools ?? [];

/** The agents' MCP servers, and the tools that come from them. */
export class McpServers {
  readonly links: McpLink[] = [];
  private readonly linksByAgent = new Map<Agent, McpLink[]>();
  private readonly origins = new WeakMap<FunctionTool, McpOrigin>();
  private readonly oneAtATime = pLimit(1);
  private onTools: OnTools | undefined;

  constructor(private readonly settings: Settings['mcp']) {}

  /** Notes the agent's servers, without connecting. */
  add(agent: Agent): void {
    if (agent.mcpServers.length === 0) return;
    this.linksByAgent.set(
      agent,
      agent.mcpServers.map((server) => this.linkTo(server)),
    );
  }

  /** Connects. A server that is down is no reason to reject, but one whose tools do not fit the config is. */
  async open(onTools: OnTools): Promise<void> {
    this.onTools = onTools;
    await Promise.all(this.links.map((link) => link.open()));
    for (const { mistake } of this.links) if (mistake) throw mistake;
  }

  async close(): Promise<void> {
    await Promise.all(this.links.map((link) => link.close()));
  }

  /** All that the agent has enabled, as the SDK would list it. No server is asked. */
  allToolsOf(agent: Agent, context: RunContext): Promise<Tool[]> {
    if (!this.linksByAgent.has(agent)) return agent.getAllTools(context);
    return this.traced(agent, knownTools, (servers) => withMcpServers(agent, servers).getAllTools(context));
  }

  /** Undefined for a tool that is not from MCP. One that the builder made from a server of their own has no origin. */
  describe(tool: FunctionTool): (Traits & { origin?: McpOrigin }) | undefined {
    const origin = this.origins.get(tool);
    if (!origin) return mcpBindingOf(tool) ? UNVOUCHED : undefined;
    return { ...(this.settings.get(origin.link.server.name)?.trusted ? traitsOf(origin.listed) : UNVOUCHED), origin };
  }

  /** A server of the agent's whose tools are not known at all. */
  unlistedOf(agent: Agent | undefined): McpLink | undefined {
    return (agent && this.linksByAgent.get(agent))?.find(({ listing }) => !listing);
  }

  get hasUnheard(): boolean {
    return this.links.some(({ listing }) => !listing?.isLive);
  }

  /** Whether a server that has not answered yet could have a tool that goes by this name, or fits this glob. */
  mayYetHave(name: string, isGlob = false): boolean {
    const fits = (agent: Agent): boolean => isGlob || !name.includes('.') || name.startsWith(`${agent.name}.`);
    return [...this.linksByAgent].some(([agent, links]) => fits(agent) && links.some((link) => !link.listing?.isLive));
  }

  /** For work whose result would mislead if an agent lacked some of its tools. */
  requireListings(): void {
    const link = this.links.find(({ listing }) => !listing);
    if (!link) return;
    throw new ConfigError(
      `The MCP server "${link.name}" did not list its tools: ${link.problem}. Start it, or remove it from the config.`,
    );
  }

  states(): McpServerState[] {
    return this.links.map((link) => ({
      name: link.name,
      agents: [...this.linksByAgent].filter(([, links]) => links.includes(link)).map(([{ name }]) => name),
      status: link.problem === undefined ? 'up' : 'down',
      since: link.since,
      problem: link.problem ?? null,
      tools: link.listing?.tools.length ?? null,
    }));
  }

  private linkTo(server: MCPServer): McpLink {
    const link = this.links.find((one) => one.server === server) ?? new McpLink(server, this.adopt);
    if (!this.links.includes(link)) this.links.push(link);
    return link;
  }

  private readonly adopt: Adopt = (link, next) =>
    this.oneAtATime(async () => {
      const listing = next(link.listing);
      if (JSON.stringify(listing) === JSON.stringify(link.listing)) return;
      await this.replaceListing(link, listing).catch((error: unknown) => {
        if (error instanceof ConfigError) throw error;
        const problem = `The tools of the MCP server "${link.name}" cannot be used: ${messageOf(error)}`;
        throw new ConfigError(problem, { cause: error });
      });
    });

  private async replaceListing(link: McpLink, listing: Listing): Promise<void> {
    const toolsOf: ToolsOf = (one) => (one === link ? listing.tools : knownTools(one));
    const tools = new Map<Agent, FunctionTool[]>();
    for (const agent of this.linksByAgent.keys()) {
      const all = await this.traced(agent, toolsOf, (mcpServers) => getAllMcpTools({ mcpServers, ...agent.mcpConfig }));
      tools.set(
        agent,
        all.filter((tool) => tool.type === 'function'),
      );
    }
    // Nothing is awaited from here on, so no offer is made from a listing that is then refused.
    const before = link.listing;
    link.listing = listing;
    try {
      this.onTools?.(tools, listing.isLive && !before?.isLive);
    } catch (error) {
      link.listing = before;
      throw error;
    }
  }

  /** Has the SDK make tools from stubs for the agent's servers, and notes where each came from. */
  private async traced(
    agent: Agent,
    toolsOf: ToolsOf,
    make: (standIns: MCPServer[]) => Promise<Tool[]>,
  ): Promise<Tool[]> {
    const sources = (this.linksByAgent.get(agent) ?? []).map((link) => ({ link, tools: toolsOf(link) }));
    const made = await make(sources.map(({ link, tools }) => stubFor(link, tools)));
    for (const tool of made) {
      if (tool.type !== 'function' || agent.tools.includes(tool)) continue;
      const binding = mcpBindingOf(tool);
      const source = sources[binding?.serverIndex ?? -1];
      const listed = source?.tools.find(({ name }) => name === binding?.toolName);
      if (source && listed) this.origins.set(tool, { link: source.link, listed });
    }
    return made;
  }
}
