import type { FunctionTool } from '@openai/agents';
import { z } from 'zod';
import type { PlanSettings } from '@app/config';
import type { AnyFunctionTool } from '../../sdk/internals.js';
import { define, line } from '../built-in-tool.js';

export const MAX_PLAN_STEPS = 50;

const step = z.int().describe('The number of the current step.');
const planOf = (check: z.ZodType<string | null>) =>
  z.object({
    goal: line(200),
    steps: z
      .array(z.object({ title: line(200), check }))
      .min(1)
      .max(MAX_PLAN_STEPS),
  });

export const PLAN_TOOLS = {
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

export function planTools({ checks, worker }: PlanSettings): FunctionTool[] {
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
  const { description: toolDescription, parameters } = PLAN_TOOLS.run_step;
  const delegate: AnyFunctionTool | undefined = worker?.asTool({
    toolName: 'run_step',
    toolDescription,
    parameters,
    inputBuilder: ({ params }) => params.brief,
  });
  return [
    define('make_plan', { ...PLAN_TOOLS.make_plan, parameters: planOf(check) }),
    delegate ?? define('finish_step', PLAN_TOOLS.finish_step),
    define('stop_plan', PLAN_TOOLS.stop_plan),
  ];
}
