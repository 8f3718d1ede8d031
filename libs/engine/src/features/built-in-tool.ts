import { type FunctionTool, tool } from '@openai/agents';
import { z } from 'zod';
import type { AnyFunctionTool } from '../sdk/internals.js';

export interface Definition {
  description: string;
  parameters: z.ZodObject;
}

export const line = (maxLength: number): z.ZodString => z.string().min(1).max(maxLength);

/** Only for its name and schema. Its code is its capability's `BuiltInTool`. */
export function define(name: string, { description, parameters }: Definition): FunctionTool {
  const execute = (): Promise<never> => Promise.reject(new Error(`${name} is never invoked.`));
  const made: AnyFunctionTool = tool({ name, description, parameters, execute });
  return made;
}
