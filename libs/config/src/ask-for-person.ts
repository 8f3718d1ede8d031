import { type FunctionTool, tool } from '@openai/agents';
import { z } from 'zod';
import { ASKS_FOR_PERSON, PURE } from './marks.js';

const parameters = z.object({ reason: z.string().describe('What the person needs to know to pick this up.') });

/** A tool with which an agent puts its session on the list of those that need a person. */
export function askForPerson<Context = unknown>(
  options: { name?: string; description?: string } = {},
): FunctionTool<Context, typeof parameters, string> {
  const made = tool<typeof parameters, Context, string>({
    name: options.name ?? 'ask_for_person',
    description:
      options.description ?? 'Ask a member of staff to join this chat, when the customer wants one or you cannot help.',
    parameters,
    execute: () => 'Staff have been asked to join this chat. Tell the customer that it may take a while.',
  });
  return Object.assign(made, { [ASKS_FOR_PERSON]: true, [PURE]: true });
}

export function asksForPerson(candidate: object): boolean {
  return ASKS_FOR_PERSON in candidate;
}
