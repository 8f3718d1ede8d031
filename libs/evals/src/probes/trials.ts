import { Agent, type ModelSettings, type Tool, tool } from '@openai/agents';
import { z } from 'zod';
import type { Config } from '@app/config';
import type { Line } from '@app/protocol';
import type { Script } from '../dry-runs/dry-run.js';

/* The little shop in which `doctor --live` tries a model. Nothing in it is the builder's but the model and its settings. */

const orderTool = (name: string, description: string): Tool =>
  tool({ name, description, parameters: z.object({ order: z.string() }), execute: () => 'Done.' });

export function probeShop(shared: { model: Agent['model']; modelSettings?: ModelSettings }): Config {
  const refunds = new Agent({
    name: 'Refunds',
    instructions: 'When a refund is asked for, call refund_order at once. Answer in one short sentence.',
    tools: [orderTool('refund_order', 'Refunds an order in full.')],
    ...shared,
  });
  const front = new Agent({
    name: 'Front',
    instructions:
      'Use lookup_order for the status of an order. Hand any refund to Refunds. Answer in one short sentence.',
    tools: [orderTool('lookup_order', 'Gives the status of an order.')],
    handoffs: [refunds],
    ...shared,
  });
  return {
    agent: front,
    policy: [{ name: 'refund', tool: 'refund_order', action: 'review' }],
    limits: { maxSteps: 6 },
  };
}

export interface Trial {
  name: string;
  script: Pick<Script, 'agent' | 'messages' | 'whilePaused'>;
  /** The tool that the model is asked to call. */
  tool: string;
}

export function isPassed({ tool: asked }: Trial, lines: Line[]): boolean {
  const hasRun = lines.some((line) => line.type === 'call' && line.tool === asked && line.outcome === 'ok');
  return hasRun && lines.at(-1)?.type === 'assistant';
}

export const TRIALS: Trial[] = [
  { name: 'a tool call', tool: 'lookup_order', script: { messages: ['What is the status of order A-1?'] } },
  { name: 'a handoff', tool: 'transfer_to_Refunds', script: { messages: ['Pass me to Refunds. I have a question.'] } },
  {
    name: 'a pause with a message in it',
    tool: 'refund_order',
    script: {
      agent: 'Refunds',
      messages: ['Refund order A-1 now, please. I confirm it.'],
      whilePaused: 'Is it done yet? I am happy to wait.',
    },
  },
];
