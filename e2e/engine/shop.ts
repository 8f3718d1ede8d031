import { Agent, tool } from '@openai/agents';
import { z } from 'zod';
import { calls } from '../support/fake-model.js';

type AgentOptions = Partial<ConstructorParameters<typeof Agent>[0]>;
type Behaviour = (args: Record<string, unknown>, attempt: number) => unknown;

export const refundOf = (amount: unknown, order = 'A-1') => ({ order, amount });
export const refunds = (amount: unknown, id?: string) => calls('refund', refundOf(amount), id);
export const looksUp = (order = 'A-1') => calls('lookup', { order });
export const REVIEW_REFUNDS = { name: 'refunds', tool: 'refund', action: 'review' } as const;

/** Tools that record what they were asked to do, and agents to hold them. */
export class Shop {
  readonly effects: { tool: string; args: unknown; callId?: string }[] = [];
  /** By tool name. Without one, a tool returns `<name> ok`. */
  readonly behaviour: Record<string, Behaviour> = {};

  tool(name: string, parameters: object, options: object = {}) {
    return tool({
      name,
      description: name,
      parameters: parameters as z.ZodObject,
      ...options,
      execute: (args, _run, details) => {
        this.effects.push({ tool: name, args, callId: details?.toolCall?.callId });
        return this.behaviour[name] ? this.behaviour[name](args, this.ran(name).length) : `${name} ok`;
      },
    });
  }

  ran(name: string): unknown[] {
    return this.effects.filter((effect) => effect.tool === name).map(({ args }) => args);
  }

  refund(options: object = {}) {
    return this.tool('refund', z.object({ order: z.string(), amount: z.number().positive() }), options);
  }

  billing(options: AgentOptions = {}): Agent {
    const tools = [
      this.tool('lookup', z.object({ order: z.string() })),
      this.refund(),
      this.tool('email', z.object({ to: z.string() })),
    ];
    return new Agent({ name: 'Billing', instructions: 'You are Billing.', tools, ...options } as AgentOptions & {
      name: string;
    }) as Agent;
  }
}

export const agent = (name: string, options: AgentOptions = {}): Agent =>
  new Agent({ name, instructions: `You are ${name}.`, ...options }) as Agent;
