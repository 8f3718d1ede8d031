import { Agent, type Model, type ModelRequest, type protocol, tool, Usage } from '@openai/agents';
import { seeded } from '../measure.js';

/*
 * A simulation. A task is to post 20 entries to a ledger, in order. The model is a script that errs on 5% of its
 * attempts at a step, and that does a step again when it is told that something was wrong with it.
 */

export const STEPS = 20;
const ERROR_RATE = 0.05;

/** The mix is an assumption, not a measurement of any real model. */
const MISTAKES = [
  {
    kind: 'wrong type, which the schema sees',
    share: 0.4,
    args: (step: number) => ({ step, account: 'main', amount: 'ten' }),
  },
  {
    kind: 'wrong account, which verify sees',
    share: 0.35,
    args: (step: number) => ({ step, account: 'closed', amount: 10 }),
  },
  {
    kind: 'plausible wrong amount, which nothing sees',
    share: 0.25,
    args: (step: number) => ({ step, account: 'main', amount: 11 }),
  },
];

interface Entry {
  step: number;
  account: string;
  amount: unknown;
}

export class Task {
  /** What is really in the books. A post to the closed account is accepted, and lands nowhere. */
  readonly books = new Map<number, unknown>();
  readonly mistakes: string[] = [];
  private readonly random: () => number;
  private step = 0;

  constructor(seed: number) {
    this.random = seeded(seed);
  }

  get isDone(): boolean {
    return this.books.size === STEPS && [...this.books.values()].every((amount) => amount === 10);
  }

  /** The arguments of the model's next call, given the result of its last. */
  next(result: string | undefined): Entry | undefined {
    if (result === undefined || result.startsWith('posted')) this.step += 1;
    if (this.step > STEPS) return undefined;
    let roll = this.random() / ERROR_RATE;
    const mistake = MISTAKES.find(({ share }) => (roll -= share) < 0);
    if (mistake) this.mistakes.push(mistake.kind);
    return mistake?.args(this.step) ?? { step: this.step, account: 'main', amount: 10 };
  }
}

export function simulation(tasks: Map<string, Task>, hasChecks: boolean) {
  const taskOf = (sessionId: unknown): Task => tasks.get(String(sessionId)) ?? new Task(0);
  const answer = ({ systemInstructions, input }: ModelRequest): protocol.OutputModelItem => {
    const last = Array.isArray(input) ? input.at(-1) : undefined;
    const output = last?.type === 'function_call_result' ? last.output : undefined;
    const entry = taskOf(systemInstructions).next(
      typeof output === 'object' && 'text' in output ? output.text : undefined,
    );
    return entry
      ? { type: 'function_call', callId: '', name: 'post', arguments: JSON.stringify(entry) }
      : {
          type: 'message',
          role: 'assistant',
          status: 'completed',
          content: [{ type: 'output_text', text: 'All posted.' }],
        };
  };
  const model: Model = {
    getResponse: async (request) => ({ usage: new Usage(), output: [answer(request)] }),
    async *getStreamedResponse(request) {
      yield {
        type: 'response_done',
        response: { id: '', usage: { inputTokens: 1, outputTokens: 1, totalTokens: 2 }, output: [answer(request)] },
      };
    },
  };
  const properties = hasChecks
    ? { step: { type: 'integer' }, account: { type: 'string' }, amount: { type: 'number' } }
    : {};
  const post = tool({
    name: 'post',
    description: 'Post an entry.',
    strict: false,
    parameters: { type: 'object', properties, required: [], additionalProperties: true },
    execute(args, run) {
      const { step, account, amount } = args as Entry;
      if (account === 'main') taskOf(run?.context).books.set(step, amount);
      return 'posted';
    },
  });
  const verify = ({ step }: Pick<Entry, 'step'>, _output: unknown, sessionId: string) =>
    taskOf(sessionId).books.has(step) || 'the entry is not in the books.';
  return {
    agent: new Agent({ name: 'Clerk', model, tools: [post], instructions: ({ context }) => String(context) }),
    context: ({ sessionId }: { sessionId: string }) => sessionId,
    tools: { post: { effect: 'idempotent', ...(hasChecks && { verify }) } },
    limits: { maxSteps: 60, messagesPerMinute: 1_000_000 },
  };
}
