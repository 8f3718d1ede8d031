import { createHash } from 'node:crypto';
import { Agent, Handoff, type Model } from '@openai/agents';
import type { StepRecord, WorkflowInput } from '@app/protocol';
import { ConfigError } from '../config-error.js';
import { withOwnName } from '../handoff-names.js';
import { WORKFLOW } from '../marks.js';
import { type Move, replay, type Run } from './replay.js';
import { bindStep, type WorkflowStep, type StepCall } from './steps.js';

/** What `run` gets: a function for each of the workflow's steps. */
export type WorkflowSteps<Steps> = { [Key in keyof Steps]: StepCall<Steps[Key]> };

export interface WorkflowOptions<Steps> {
  name: string;
  /** Tells an agent when to hand off to it. */
  description?: string;
  steps: Steps;
  /**
   * Returns the answer. It runs again from the top after each step, with finished steps answered from the record, so
   * it must be pure: clocks, randomness and I/O belong in steps.
   */
  run: (steps: WorkflowSteps<Steps>, start: WorkflowInput) => unknown;
  /** What the customer is told when they write during a pause, and when a refused step ends the workflow. */
  messages?: { waiting?: string; refused?: string };
}

/** What the engine needs of a workflow. */
export interface Workflow {
  version: string;
  messages: { waiting: string; refused: string };
  next(start: WorkflowInput, rounds: StepRecord[][]): Promise<Move>;
}

const MESSAGES = {
  waiting: 'Your request is still waiting for a decision. You will hear here when there is one.',
  refused: 'Your request did not go ahead.',
};

const isHandoff = (step: unknown): step is Handoff => step instanceof Handoff;

function noModel(name: string): Model {
  const refuse = (): never => {
    throw new Error(`${name} is a workflow, which runs only in Countersign.`);
  };
  return { getResponse: refuse, getStreamedResponse: refuse };
}

/** An agent whose next move comes from code and not from a model. Use it wherever an agent goes. */
export function workflow<Steps extends Record<string, WorkflowStep>>(options: WorkflowOptions<Steps>): Agent {
  const { name, description = '', run, messages } = options;
  const handoffs = Object.values<unknown>(options.steps).filter(isHandoff);
  const steps = new Map(
    Object.entries(options.steps).map(([key, step]) => [
      key,
      bindStep(key, isHandoff(step) ? withOwnName(step, handoffs) : step),
    ]),
  );
  const bound = [...steps.values()];
  const names = bound.map((step) => step.name);
  const repeated = names.find((one, index) => names.indexOf(one) < index);
  if (repeated) throw new ConfigError(`${name} has two steps named ${repeated}. Keep one, and call it twice.`);

  const definition: Workflow = {
    version: createHash('sha256').update(`${names.join()}\n${run.toString()}`).digest('base64url').slice(0, 12),
    messages: { ...MESSAGES, ...messages },
    next: (start, rounds) => replay(run as Run, steps, start, rounds),
  };
  const agent = new Agent({
    name,
    handoffDescription: description,
    model: noModel(name),
    tools: bound.flatMap((step) => step.tool ?? []),
    handoffs: bound.flatMap((step) => step.handoff ?? []),
  });
  return Object.assign(agent, { [WORKFLOW]: definition });
}

export function workflowOf(agent: object | undefined): Workflow | undefined {
  return agent && Reflect.get(agent, WORKFLOW);
}
