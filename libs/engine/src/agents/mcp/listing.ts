import type { MCPServer } from '@openai/agents';
import { z } from 'zod';
import { isSameJson } from '../../base/digest.js';

export type ListedTool = Awaited<ReturnType<MCPServer['listTools']>>[number];

/** A server's tools, as the model is offered them. */
export interface Listing {
  tools: ListedTool[];
  /** False for one that was stored earlier, which the server has yet to confirm to this node. */
  isLive: boolean;
}

export interface Traits {
  effect: 'read' | 'idempotent' | 'write';
  unvouched: boolean;
}

export const UNVOUCHED: Traits = { effect: 'write', unvouched: true };

const hintsSchema = z.object({
  annotations: z
    .object({ readOnlyHint: z.boolean(), idempotentHint: z.boolean(), destructiveHint: z.boolean() })
    .partial(),
});

const storedSchema = z.array(z.looseObject({ name: z.string() }));

/** The protocol's defaults: a tool writes, destroys and is not idempotent unless it says otherwise. */
export function traitsOf(tool: ListedTool): Traits {
  const hints = hintsSchema.safeParse(tool).data?.annotations ?? {};
  if (hints.readOnlyHint) return { effect: 'read', unvouched: false };
  return { effect: hints.idempotentHint ? 'idempotent' : 'write', unvouched: hints.destructiveHint !== false };
}

/** Whether what the gate said of a call to one holds for the other. */
export function isSameTool(one: ListedTool, other: ListedTool): boolean {
  const judged = (tool: ListedTool): unknown => [tool.name, tool.inputSchema, traitsOf(tool)];
  return isSameJson(judged(one), judged(other));
}

/**
 * A server may order its tools, and their keys, differently each time it starts, which would change every request to
 * the model. So the tools that are known keep their place and their spelling, and new ones come last.
 */
export function inKnownOrder(tools: ListedTool[], known: ListedTool[]): ListedTool[] {
  const places = new Map(known.map(({ name }, index) => [name, index]));
  const placeOf = ({ name }: ListedTool): number => places.get(name) ?? known.length;
  return tools
    .toSorted((one, other) => placeOf(one) - placeOf(other))
    .map((tool) => {
      const before = known[placeOf(tool)];
      return before && isSameJson(before, tool) ? before : tool;
    });
}

/** The SDK's type asks for more of a schema than the protocol does, and the SDK itself fills in what is missing. */
export function parseStoredTools(text: string): ListedTool[] {
  return storedSchema.parse(JSON.parse(text)) as ListedTool[];
}
