import { z } from 'zod';
import { outcomeSchema } from './call.js';

/** An agent's plan, as a customer may see it. */
export const checklistSchema = z.object({
  agent: z.string(),
  goal: z.string(),
  status: z.enum(['active', 'done', 'stopped']),
  steps: z.array(
    z.object({
      title: z.string(),
      status: z.enum(['pending', 'active', 'done']),
      checked: z.boolean().describe('It is done only when a check passes.'),
    }),
  ),
});
export type Checklist = z.infer<typeof checklistSchema>;

export const workflowInputSchema = z.object({ message: z.string(), input: z.record(z.string(), z.unknown()) });
export type WorkflowInput = z.infer<typeof workflowInputSchema>;

export const stepRecordSchema = z.object({
  step: z.string().describe('The name of its tool.'),
  digest: z.string().describe('Of the arguments that the workflow gave it.'),
  outcome: outcomeSchema.nullable().describe('Null while it is open.'),
  text: z.string(),
  value: z.unknown().optional(),
  isCut: z.boolean().optional(),
});
export type StepRecord = z.infer<typeof stepRecordSchema>;

/** A workflow that has begun and not ended. */
export const openWorkflowSchema = z
  .object({
    sessionId: z.string(),
    workflow: z.string(),
    version: z.string().describe('Of its code when it began.'),
    start: workflowInputSchema,
    rounds: z.array(z.array(stepRecordSchema)).describe('Steps that were asked for together make one round.'),
  })
  .meta({ id: 'OpenWorkflow' });
export type OpenWorkflow = z.infer<typeof openWorkflowSchema>;
