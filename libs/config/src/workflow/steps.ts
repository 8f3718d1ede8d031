import { Agent, type AgentOptions, type FunctionTool, Handoff, type Model, tool } from '@openai/agents';
import { z } from 'zod';
import { isObject, type JsonObject, type StepRecord } from '@app/protocol';
import { ConfigError } from '../config-error.js';
import { PURE } from '../marks.js';
import { outputOf } from '../typed-output.js';

/** What a step rejects with when it did not run, or did not end well. */
export class StepFailed extends Error {
  override readonly name = 'StepFailed';

  constructor(
    readonly step: string,
    /** As in the ledger, such as `rejected`, `denied` or `error`. */
    readonly outcome: string,
    message: string,
  ) {
    super(message);
  }
}

export interface Checkpoint<Input extends z.ZodObject = z.ZodObject> {
  readonly checkpoint: Input;
  readonly description: string;
}

/** `value` is what was approved, which a reviewer may have edited. */
export type CheckpointResult<Value> = { approved: true; value: Value } | { approved: false; outcome: string };

/** A step at which a person approves, edits or rejects a value. A policy rule that names the step says who. */
export function checkpoint<Input extends z.ZodObject>(input: Input, description = ''): Checkpoint<Input> {
  return { checkpoint: input, description };
}

/** An agent that can only pick one of `options`, each given with what it is for. */
export function router<const Choice extends string>(settings: {
  name: string;
  options: Record<Choice, string>;
  instructions?: string;
  model?: string | Model;
}): Agent<unknown, z.ZodObject<{ choice: z.ZodEnum<{ [Key in Choice]: Key }> }>> {
  const { name, options, instructions = 'Pick the option that fits the message best.', model } = settings;
  const choices = Object.keys(options) as Choice[];
  if (choices.length < 2) throw new ConfigError(`The router ${name} needs at least two options.`);
  const listed = choices.map((choice) => `- ${choice}: ${options[choice]}`);
  return new Agent({
    name,
    instructions: [instructions, ...listed, 'Answer with JSON and nothing else: {"choice": "the option"}'].join('\n'),
    outputType: z.object({ choice: z.enum(choices) }),
    ...(model && { model }),
  });
}

type SomeHandoff = Pick<Handoff, 'toolName' | 'agentName' | 'inputJsonSchema'>;
type SomeAgent = Pick<Agent, 'name' | 'handoffDescription'> & { processFinalOutput(text: string): unknown };
type SomeTool = Pick<FunctionTool, 'type' | 'name'>;

export type WorkflowStep =
  Checkpoint | SomeHandoff | SomeAgent | SomeTool | ((input: never, context: never) => unknown);

/** A result is stored between the step and `run`, so a `Date` arrives as a string. */
type AsJson<Value> = Value extends { toJSON(): infer Json }
  ? Json
  : Value extends object
    ? { [Key in keyof Value]: AsJson<Value[Key]> }
    : Value;

/** How `run` calls a step. The SDK knows a tool's result type only from its `outputSchema`. */
export type StepCall<One> =
  One extends Checkpoint<infer Input>
    ? (value: z.input<Input>) => Promise<CheckpointResult<z.output<Input>>>
    : One extends SomeHandoff
      ? (input?: JsonObject) => Promise<never>
      : One extends { processFinalOutput(text: string): infer Output }
        ? (input: string) => Promise<Output>
        : One extends FunctionTool<infer _Context, infer Parameters, infer Result>
          ? (
              args: Parameters extends z.ZodType ? z.input<Parameters> : JsonObject,
            ) => Promise<string extends Result ? unknown : AsJson<Result>>
          : One extends (input: infer Input, context: never) => infer Result
            ? (...input: unknown extends Input ? [] : [Input & object]) => Promise<AsJson<Awaited<Result>>>
            : never;

/** A step as the executor sees it: a tool or a handoff. */
export interface BoundStep {
  name: string;
  tool?: NonNullable<AgentOptions['tools']>[number];
  handoff?: Handoff;
  argumentsOf(input: unknown): unknown;
  /** Throws `StepFailed`. */
  resultOf(record: StepRecord): unknown;
}

/** A reviewer's `respond` and `mark_done` stand in for the step's own result. */
const HAS_RESULT = ['ok', 'answered', 'marked_done'];

function valueOf({ step, outcome, text, value, isCut }: StepRecord): unknown {
  if (!HAS_RESULT.includes(outcome ?? '')) throw new StepFailed(step, outcome ?? 'unknown', text);
  if (isCut) throw new StepFailed(step, 'error', `The output of ${step} is too long. Raise its maxOutput.`);
  return value === undefined ? text : value;
}

const isCheckpoint = (step: unknown): step is Checkpoint => isObject(step) && step.checkpoint instanceof z.ZodObject;

const asGiven = (input: unknown): unknown => input ?? {};

function agentStep(name: string, agent: Agent): BoundStep {
  const made = agent.asTool({ toolName: name, toolDescription: agent.handoffDescription || agent.name });
  return {
    name: made.name,
    tool: made,
    argumentsOf: (input) => ({ input }),
    resultOf(record) {
      const value = valueOf(record);
      return typeof value === 'string' ? outputOf(agent, value) : value;
    },
  };
}

function codeStep(name: string, code: (input: unknown, context: unknown) => unknown): BoundStep {
  const made = tool({
    name,
    description: 'A step in code.',
    strict: false,
    parameters: { type: 'object', properties: {}, required: [], additionalProperties: true },
    errorFunction: null,
    execute: async (input, run) => (await code(input, run?.context)) ?? null,
  });
  return { name: made.name, tool: made, argumentsOf: asGiven, resultOf: valueOf };
}

function checkpointStep(name: string, { checkpoint: parameters, description }: Checkpoint): BoundStep {
  const made = tool({ name, description, parameters, needsApproval: true, execute: (value) => value });
  return {
    name: made.name,
    tool: Object.assign(made, { [PURE]: true }),
    argumentsOf: asGiven,
    resultOf(record): CheckpointResult<unknown> {
      if (record.outcome === 'invalid') throw new StepFailed(record.step, record.outcome, record.text);
      return record.outcome === 'ok'
        ? { approved: true, value: valueOf(record) }
        : { approved: false, outcome: record.outcome ?? 'unknown' };
    },
  };
}

/** A tool keeps its own name, so that the rules on it hold here too. Any other step is named by its key. */
export function bindStep(key: string, step: WorkflowStep): BoundStep {
  if (typeof step === 'function') return codeStep(key, step as (input: unknown, context: unknown) => unknown);
  if (step instanceof Agent) return agentStep(key, step as Agent);
  if (step instanceof Handoff)
    return { name: step.toolName, handoff: step as Handoff, argumentsOf: asGiven, resultOf: valueOf };
  if (isCheckpoint(step)) return checkpointStep(key, step);
  if (isObject(step) && 'type' in step && step.type === 'function')
    return { name: String(step.name), tool: step as FunctionTool, argumentsOf: asGiven, resultOf: valueOf };
  throw new ConfigError(
    `The step ${key} must be a function, a function tool, an agent, a handoff() or a checkpoint().`,
  );
}
