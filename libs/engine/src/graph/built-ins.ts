import { type Agent, type FunctionTool, tool } from '@openai/agents';
import { z } from 'zod';
import type { PlanSettings, Settings } from '@app/config';
import { MAX_MEMORY_LENGTH } from '@app/protocol';
import type { AnyFunctionTool } from '../sdk/internals.js';

/* The tools of memory and plans. They pass the gate and the ledger like any other; the executor has their code. */

export const MAX_PLAN_STEPS = 50;

const line = (maxLength: number) => z.string().min(1).max(maxLength);
const step = z.int().describe('The number of the current step.');
const planOf = (check: z.ZodType<string | null>) =>
  z.object({
    goal: line(200),
    steps: z
      .array(z.object({ title: line(200), check }))
      .min(1)
      .max(MAX_PLAN_STEPS),
  });

const DEFINITIONS = {
  remember: {
    description: 'Keep one lasting fact about this customer for later conversations. Make it stand on its own.',
    parameters: z.object({ text: line(MAX_MEMORY_LENGTH) }),
  },
  recall: {
    description: 'Search what was remembered about this customer.',
    parameters: z.object({ query: line(MAX_MEMORY_LENGTH) }),
  },
  forget: {
    description: 'Delete a memory that is wrong or outdated, or that the customer wants gone.',
    parameters: z.object({ id: z.string() }),
  },
  make_plan: {
    description:
      'Call this first for any task of several steps. The customer sees the goal and the titles. Call it again to replace the steps that are not done.',
    parameters: planOf(z.string().nullable()),
  },
  finish_step: {
    description: 'Mark the current step of the plan as done, once its work has been done.',
    parameters: z.object({ step, result: line(1000).describe('What later steps need to know.') }),
  },
  run_step: {
    description:
      'Have an assistant do the current step of the plan. It sees the plan and your brief, and nothing else.',
    parameters: z.object({ step, brief: z.string().describe('All that it needs to know.') }),
  },
  stop_plan: {
    description: 'Give the plan up, when it cannot be finished or the customer no longer wants it.',
    parameters: z.object({ reason: line(1000) }),
  },
};

export type BuiltInName = keyof typeof DEFINITIONS;
export type BuiltInArguments<Name extends BuiltInName> = z.output<(typeof DEFINITIONS)[Name]['parameters']>;

export function parseBuiltIn<Name extends BuiltInName>(name: Name, args: unknown): BuiltInArguments<Name> {
  return DEFINITIONS[name].parameters.parse(args) as BuiltInArguments<Name>;
}

function define(name: BuiltInName, parameters: z.ZodObject = DEFINITIONS[name].parameters): FunctionTool {
  const execute = (): Promise<never> => Promise.reject(new Error(`${name} is never invoked.`));
  const made: AnyFunctionTool = tool({ name, description: DEFINITIONS[name].description, parameters, execute });
  return made;
}

function planTools({ checks, worker }: PlanSettings): FunctionTool[] {
  const listed = checks.map(
    ({ name, description, required }) => `${name}${required ? ' (every plan needs it)' : ''}: ${description}`,
  );
  const check =
    checks.length > 0
      ? z
          .enum(checks.map(({ name }) => name))
          .nullable()
          .describe(`What proves the step done. ${listed.join(' ')}`)
      : z.string().nullable().describe('Always null.');
  const { description: toolDescription, parameters } = DEFINITIONS.run_step;
  const delegate: AnyFunctionTool | undefined = worker?.asTool({
    toolName: 'run_step',
    toolDescription,
    parameters,
    inputBuilder: ({ params }) => params.brief,
  });
  return [define('make_plan', planOf(check)), delegate ?? define('finish_step'), define('stop_plan')];
}

/** For an agent that can hold the conversation, and has a model. */
export function builtInsOf(agent: Agent, { agents, memory }: Settings): FunctionTool[] {
  const { plan, memory: remembers = true } = agents.get(agent.name) ?? {};
  const memoryTools = memory.longTerm && remembers ? (['remember', 'recall', 'forget'] as const) : [];
  return [...memoryTools.map((name) => define(name)), ...(plan ? planTools(plan) : [])];
}
