import { AsyncLocalStorage } from 'node:async_hooks';
import { type MCPServer, MCPServerSSE, MCPServerStdio, MCPServerStreamableHttp } from '@openai/agents';
import type { Invocation } from '../../sdk/invoke-tool.js';
import { causeOf, isBrokenOff, isSessionGone, isTimeout, isUnreachable } from './failures.js';
import type { McpLink } from './link.js';
import { isSameTool, type ListedTool } from './listing.js';

/** Where a tool comes from, and what its server said of it when it was offered. */
export interface McpOrigin {
  link: McpLink;
  listed: ListedTool;
}

/** What became of a request to an MCP server, beyond what the SDK's tool lets out. */
export interface Delivery {
  /** The server answered that the tool failed. */
  isError?: boolean;
  /** Why the server is known not to have taken the request. */
  unsent?: string;
  /** No answer came, so the request may have been taken. */
  isCutOff?: boolean;
  error?: unknown;
}

const deliveries = new AsyncLocalStorage<Delivery>();

/** A class of the builder's own may fail in the same words after it has done part of its work. */
const hasKnownErrors = (server: MCPServer): boolean =>
  [MCPServerStdio, MCPServerStreamableHttp, MCPServerSSE].some((kind) => server.constructor === kind);

/** Sends a call once, and notes for `delivering` how that ended. */
export async function send<Result extends object>(
  { link, listed }: McpOrigin,
  call: () => Promise<Result>,
): Promise<Result> {
  const delivery = deliveries.getStore();
  if (!delivery) throw new Error(`${listed.name} was called past the gate.`);
  if (!link.connection.isOpen) delivery.unsent = 'Its connection is being made again';
  else if (!link.listing?.tools.some((tool) => isSameTool(tool, listed)))
    delivery.unsent = `It has changed or dropped ${listed.name}`;
  if (delivery.unsent) throw new Error(delivery.unsent);
  try {
    const result = await link.connection.carry(call);
    // `callTool` gives a list, with the flag as a property of it.
    delivery.isError = Reflect.get(result, 'isError') === true;
    return result;
  } catch (error) {
    delivery.error = new Error(causeOf(error), { cause: error });
    delivery.isCutOff = isBrokenOff(error) || isTimeout(error);
    if (hasKnownErrors(link.server) && (isSessionGone(error) || isUnreachable(error))) delivery.unsent = causeOf(error);
    throw error;
  }
}

/** The SDK's tool turns a failure and a lost connection alike into ordinary text, so `send` reports around it. */
export async function delivering(invoke: () => Promise<Invocation>): Promise<Invocation & Delivery> {
  const delivery: Delivery = {};
  const invocation = await deliveries.run(delivery, invoke);
  return Object.assign(invocation, delivery);
}
