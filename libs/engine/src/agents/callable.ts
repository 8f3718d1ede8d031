import type { Agent, FunctionTool, Handoff } from '@openai/agents';
import type { ParsedToolSettings } from '@app/config';
import type { JsonObject } from '@app/protocol';
import { type Parsed, parseHandoffArguments, parseToolArguments } from './arguments.js';
import type { McpOrigin } from './mcp/send.js';

/** The name of the tool with which an agent takes back a call that waits. */
export const WITHDRAW_TOOL = 'withdraw_request';

export interface CallableTool {
  kind: 'tool';
  agent: Agent;
  name: string;
  schema: JsonObject;
  tool: FunctionTool;
  settings: ParsedToolSettings;
  /** An MCP tool that no trusted annotation vouches for. It counts as `needsApproval`. */
  unvouched: boolean;
  /** Set for a tool from one of the agent's `mcpServers`. */
  mcp?: McpOrigin;
  /** Set for a tool from `agent.asTool()`. */
  inner?: Agent;
  /** Whether a capability gave it to the agent. */
  isBuiltIn: boolean;
}

export interface CallableHandoff {
  kind: 'handoff';
  agent: Agent;
  name: string;
  schema: JsonObject;
  handoff: Handoff;
  target: string;
}

/** Something that an agent's model can call, and that the gate therefore judges. */
export type Callable = CallableTool | CallableHandoff;

export function callableHandoff(agent: Agent, handoff: Handoff): CallableHandoff {
  const { toolName: name, inputJsonSchema: schema } = handoff;
  return { kind: 'handoff', agent, name, schema, handoff, target: handoff.agent.name };
}

export function parseArguments(callable: Callable, written: string): Parsed {
  return callable.kind === 'tool'
    ? parseToolArguments(callable.tool, written)
    : parseHandoffArguments(callable.schema, written);
}

/** The names by which the config and holds can refer to a tool. */
export function namesOf({ agent, name }: { agent: { name: string }; name: string }): [qualified: string, bare: string] {
  return [`${agent.name}.${name}`, name];
}
