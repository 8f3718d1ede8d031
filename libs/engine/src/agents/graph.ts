import { type Agent, type FunctionTool, getHandoff, type Handoff, type RunContext, type Tool } from '@openai/agents';
import { ConfigError, defaultNamesOf, isPure, type Settings, withOwnName, workflowOf } from '@app/config';
import type { Call } from '@app/protocol';
import { isSameJson } from '../base/digest.js';
import { agentBehind, resolveNameCollisions } from '../sdk/internals.js';
import { type Callable, callableHandoff, type CallableTool, namesOf } from './callable.js';
import { McpServers } from './mcp/servers.js';

/** What an agent's model may use at one step. */
export interface EnabledTools {
  tools: Tool[];
  handoffs: Handoff[];
  callables: Callable[];
}

/** The tools that we give an agent which can hold the conversation, and has a model. */
export type BuiltInsOf = (agent: Agent, settings: Settings) => FunctionTool[];

type CallName = Pick<Call, 'kind' | 'agent' | 'tool' | 'target'>;

/** Judged against all of the agent's handoffs, so that a name does not change with what is enabled. */
function withOwnNames(agent: Agent, handoffs: Handoff[]): Handoff[] {
  const siblings = agent.handoffs.map(getHandoff);
  return handoffs.map((handoff) => withOwnName(handoff, siblings));
}

/** A deploy that adds or removes a sibling moves a handoff from one of its default names to the other. */
function wasNamed(callable: Callable, name: string): boolean {
  const defaults: string[] = callable.kind === 'handoff' ? defaultNamesOf(callable.handoff) : [];
  return defaults.includes(name) && defaults.includes(callable.name);
}

/** Every agent that a session can reach, through handoffs or as a tool. */
export class Graph {
  readonly agents = new Map<string, Agent>();
  /** Enabled or not. Those from MCP servers are as last listed. */
  callables: Callable[] = [];
  readonly mcp: McpServers;
  readonly entry: Agent;
  private readonly builtIns: Map<Agent, FunctionTool[]>;

  constructor(
    readonly settings: Settings,
    builtInsOf: BuiltInsOf,
  ) {
    this.entry = settings.agent;
    this.mcp = new McpServers(settings.mcp);
    const thinkers = this.speakers().filter((agent) => !workflowOf(agent));
    this.builtIns = new Map(thinkers.map((agent) => [agent, builtInsOf(agent, settings)]));
  }

  /** Call once. It leaves MCP servers unconnected. */
  explore(): void {
    for (const agent of this.entries()) this.visit(agent);
  }

  private visit(agent: Agent): void {
    const known = this.agents.get(agent.name);
    if (known === agent) return;
    if (known) throw new ConfigError(`Two agents are named "${agent.name}". Give each a name of its own.`);
    this.agents.set(agent.name, agent);
    this.mcp.add(agent);
    const tools = [...agent.tools, ...this.builtInsOf(agent)];
    const callables = this.describe(agent, tools, withOwnNames(agent, agent.handoffs.map(getHandoff)));
    this.callables.push(...callables);
    for (const callable of callables) {
      const next = callable.kind === 'handoff' ? callable.handoff.agent : callable.inner;
      if (next) this.visit(next);
    }
  }

  /** Replaces the tools that come from MCP servers, unless `check` then throws. */
  setMcpTools(tools: Map<Agent, FunctionTool[]>, check: () => void): void {
    const before = this.callables;
    this.callables = [...this.agents.values()].flatMap((agent) => [
      ...(tools.get(agent) ?? []).map((tool) => this.describeTool(agent, tool)),
      ...before.filter((one) => one.agent === agent && !(one.kind === 'tool' && one.mcp)),
    ]);
    try {
      check();
    } catch (error) {
      this.callables = before;
      throw error;
    }
  }

  currentName(agent: string): string {
    return this.agents.has(agent) ? agent : (this.settings.renamed.agents.get(agent) ?? agent);
  }

  /** Follows a rename. */
  agent(name: string): Agent | undefined {
    return this.agents.get(this.currentName(name));
  }

  /** Where a session of this entry starts. One whose entry is gone counts as the default's. */
  entryOf({ entry }: { entry?: string | null }): Agent {
    return (entry && this.settings.entries.get(entry)?.agent) || this.entry;
  }

  /** The agents that can hold the main conversation. */
  speakers(): Agent[] {
    const found = new Set(this.entries());
    for (const agent of found) for (const next of agent.handoffs) found.add(getHandoff(next).agent);
    return [...found];
  }

  builtInsOf(agent: Agent): FunctionTool[] {
    return this.builtIns.get(agent) ?? [];
  }

  async enabled(agent: Agent, context: RunContext): Promise<EnabledTools> {
    const enabledHandoffs = withOwnNames(agent, await agent.getEnabledHandoffs(context));
    const enabledTools = [...(await this.mcp.allToolsOf(agent, context)), ...this.builtInsOf(agent)];
    const { tools, handoffs } = resolveNameCollisions(enabledTools, enabledHandoffs, 'warn');
    return { tools, handoffs, callables: this.describe(agent, tools, handoffs) };
  }

  /** What a stored call refers to today, following renames. */
  find(call: CallName, among = this.callables): Callable | undefined {
    const agent = this.agent(call.agent);
    const own = among.filter((callable) => callable.agent === agent);
    if (call.kind === 'handoff') {
      const target = this.currentName(call.target ?? '');
      const candidates = own.filter((callable) => callable.kind === 'handoff' && callable.target === target);
      const same =
        candidates.find(({ name }) => name === call.tool) ?? candidates.find((one) => wasNamed(one, call.tool));
      return same ?? (target === call.target ? undefined : candidates[0]);
    }
    const named = (name?: string): Callable | undefined => own.find((one) => one.kind === 'tool' && one.name === name);
    return named(call.tool) ?? named(this.settings.renamed.tools.get(call.tool));
  }

  /** Tools of one name are one tool if a model could not tell them apart either. */
  rivalsOf(callable: Callable): string[] {
    const definitionOf = (one: Callable): unknown => [
      one.schema,
      one.kind === 'tool' ? one.tool.description : one.target,
    ];
    return this.callables
      .filter(
        (other) =>
          other.name === callable.name &&
          other.agent !== callable.agent &&
          !isSameJson(definitionOf(other), definitionOf(callable)),
      )
      .map(({ agent }) => agent.name);
  }

  /** Whether a hold on `name` is on this tool. It may be from before the tool or its agent was renamed. */
  isNamed(callable: Callable, name: string): boolean {
    const tools = [callable.name, ...this.formerNames(callable.name)];
    const isOwner = (agent: string): boolean => this.currentName(agent) === callable.agent.name;
    const fits = (tool: string): boolean =>
      name === tool || (name.endsWith(`.${tool}`) && isOwner(name.slice(0, -tool.length - 1)));
    return callable.kind === 'tool' && tools.some(fits);
  }

  /** The name of a tool today, bare or with its agent as it was given. */
  currentToolName(name: string): string {
    const named = this.callables.filter((callable) => this.isNamed(callable, name));
    const [first] = named;
    if (!first || named.some((callable) => namesOf(callable).includes(name))) return name;
    return this.settings.renamed.tools.has(name) ? first.name : namesOf(first)[0];
  }

  formerNames(tool: string): string[] {
    return [...this.settings.renamed.tools].filter(([, current]) => current === tool).map(([former]) => former);
  }

  private entries(): Agent[] {
    return [this.entry, ...Array.from(this.settings.entries.values(), ({ agent }) => agent)];
  }

  private describe(agent: Agent, tools: Tool[], handoffs: Handoff[]): Callable[] {
    return [
      ...tools.filter((tool) => tool.type === 'function').map((tool) => this.describeTool(agent, tool)),
      ...handoffs.map((handoff) => callableHandoff(agent, handoff)),
    ];
  }

  private describeTool(agent: Agent, tool: FunctionTool): CallableTool {
    const { name, parameters: schema } = tool;
    const [qualified] = namesOf({ agent, name });
    const mcp = this.mcp.describe(tool);
    const isBuiltIn = this.builtInsOf(agent).includes(tool);
    const effect = isBuiltIn || isPure(tool) ? 'idempotent' : mcp?.effect;
    const settings = { effect, ...this.settings.tools.get(name), ...this.settings.tools.get(qualified) };
    return {
      kind: 'tool',
      agent,
      name,
      schema,
      tool,
      settings,
      unvouched: mcp?.unvouched ?? false,
      mcp: mcp?.origin,
      inner: agentBehind(tool),
      isBuiltIn,
    };
  }
}
