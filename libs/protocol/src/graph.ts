import { z } from 'zod';
import { actionSchema } from './call.js';
import { timeSchema } from './json.js';

const gateSchema = z.object({
  rule: z.string(),
  action: actionSchema,
  when: z.string().nullable().describe('The CEL source, or `function`.'),
  roles: z.array(z.string()),
  approvals: z.int(),
});
export type Gate = z.infer<typeof gateSchema>;

const gates = z.array(gateSchema).describe('The rules that cover it, in order.');

const graphToolSchema = z.object({
  name: z.string(),
  effect: z.enum(['read', 'idempotent', 'write']).nullable(),
  needsApproval: z.enum(['always', 'sometimes', 'never']),
  agent: z.string().nullable().describe('The agent behind a tool from asTool().'),
  gates,
});
export type GraphTool = z.infer<typeof graphToolSchema>;

const mcpServerStateSchema = z.object({
  name: z.string(),
  agents: z.array(z.string()),
  status: z.enum(['up', 'down']),
  since: timeSchema,
  problem: z.string().nullable(),
  tools: z.int().nullable().describe('How many it last listed. Null if it never has.'),
});
export type McpServerState = z.infer<typeof mcpServerStateSchema>;

export const agentGraphSchema = z
  .object({
    entry: z.string(),
    entries: z.record(z.string(), z.string()).describe("The agent at which each of the config's `entries` starts."),
    app: z.string().optional(),
    configVersion: z.string(),
    agents: z.array(
      z.object({
        name: z.string(),
        kind: z.enum(['agent', 'workflow']).describe("A workflow's steps are its tools and handoffs."),
        tools: z.array(graphToolSchema),
        hostedTools: z.array(z.string()).describe('These run at the provider, beyond the gate.'),
        handoffs: z.array(z.object({ target: z.string(), gates })),
      }),
    ),
    mcpServers: z.array(mcpServerStateSchema).describe('As the node that answers sees them.'),
  })
  .meta({ id: 'AgentGraph' });
export type AgentGraph = z.infer<typeof agentGraphSchema>;
