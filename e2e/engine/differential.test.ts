import {
  Agent,
  type AgentInputItem,
  handoff,
  type HandoffInputData,
  OpenAIProvider,
  Runner,
  tool,
} from '@openai/agents';
import { removeAllTools } from '@openai/agents-core/extensions';
import type { Config } from 'countersign';
import OpenAI from 'openai';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { all, calls, FakeModel, handsTo, type Reply, says } from '../support/fake-model.js';
import { type ChatMessage, contentOf, type ModelRequest } from '../support/model-wire.js';
import { useRig } from './rig.js';
import { agent, looksUp, refunds, Shop } from './shop.js';

const rig = useRig();

interface Context {
  level: number;
}

interface Case {
  /** `trace` takes whatever the builder's callbacks see. Both sides must agree on it too. */
  build: (trace: (...seen: unknown[]) => void) => Pick<Config, 'runner'> & { agent: Agent };
  /** For each user message, the model's replies. */
  turns: Reply[][];
  model?: string;
}

const levelOf = (run: { context: unknown } | undefined) => (run?.context as Context | undefined) ?? { level: -1 };
const raise = () =>
  tool({
    name: 'raise',
    description: 'Raise the level.',
    parameters: z.object({}),
    execute: (_args, run) => ({ level: (levelOf(run).level += 1) }),
  });
const outline = ({ inputHistory, preHandoffItems, newItems }: HandoffInputData) => [
  inputHistory.length,
  ...[preHandoffItems, newItems].map((items) => items.map(({ type }) => type)),
];

const CASES: Record<string, Case> = {
  'dynamic instructions and isEnabled': {
    build: () => {
      const isEnabled = ({ runContext }: { runContext: { context: unknown } }) => levelOf(runContext).level > 0;
      const tools = [raise(), new Shop().refund({ isEnabled })];
      return {
        agent: agent('Desk', {
          instructions: (run) => `Level ${levelOf(run).level}.`,
          tools,
          handoffs: [handoff(agent('Vault'), { isEnabled })],
        }),
      };
    },
    turns: [
      [says('Hi.')],
      [calls('raise'), all(says('Now I can.'), refunds(5)), says('Done.')],
      [handsTo('Vault'), says('Vault.')],
    ],
  },
  'a handoff with inputType and onHandoff, beside a tool and a second handoff': {
    build: (trace) => {
      const onHandoff = (run: { context: unknown }, input: unknown) => trace(input, (levelOf(run).level = 7));
      const orders = agent('Orders', {
        instructions: (run) => `Level ${levelOf(run).level}.`,
        handoffDescription: 'Knows orders.',
      });
      return {
        agent: new Shop().billing({
          handoffs: [handoff(orders, { inputType: z.object({ why: z.string() }), onHandoff }), agent('Other')],
        }),
      };
    },
    turns: [
      [all(handsTo('Orders', { why: 'late' }), looksUp(), handsTo('Other')), says('Orders.')],
      [says('Still orders.')],
    ],
  },
  'input filters, there and back': {
    build: (trace) => {
      const billing = new Shop().billing();
      const lastTwo = (data: HandoffInputData) => ({
        ...data,
        inputHistory: (data.inputHistory as AgentInputItem[]).slice(-2),
      });
      const traced = (filter: typeof lastTwo | typeof removeAllTools) => (data: HandoffInputData) => (
        trace(outline(data)),
        filter(data)
      );
      billing.handoffs.push(handoff(agent('Orders', { handoffs: [billing] }), { inputFilter: traced(removeAllTools) }));
      return { agent: billing, runner: { handoffInputFilter: traced(lastTwo) } };
    },
    turns: [
      [looksUp(), says('Found.')],
      [looksUp('B'), all(says('Passing on.'), handsTo('Orders')), says('Orders.')],
      [says('Yes.')],
      [handsTo('Billing'), handsTo('Orders'), says('Back.')],
      [says('Bye.')],
    ],
  },
  'a filter that rewrites the history': {
    build: () => {
      const inputFilter = () => ({ inputHistory: 'A summary.', preHandoffItems: [], newItems: [] });
      return { agent: agent('Triage', { handoffs: [handoff(agent('Orders'), { inputFilter })] }) };
    },
    turns: [[handsTo('Orders'), says('Orders.')], [says('Bye.')]],
  },
  stop_on_first_tool: {
    build: () => ({ agent: new Shop().billing({ toolUseBehavior: 'stop_on_first_tool' }) }),
    turns: [[all(looksUp(), refunds(5))], [says('Bye.')]],
  },
  stopAtToolNames: {
    build: () => ({ agent: new Shop().billing({ toolUseBehavior: { stopAtToolNames: ['refund'] } }) }),
    turns: [[looksUp(), all(looksUp('B'), refunds(5))], [says('Bye.')]],
  },
  'toolUseBehavior as a function': {
    build: (trace) => ({
      agent: agent('Desk', {
        tools: [raise()],
        toolUseBehavior: (run, results) => {
          trace(results.map((result) => result.type === 'function_output' && [result.tool.name, result.output]));
          return levelOf(run).level > 1
            ? { isFinalOutput: true, isInterrupted: undefined, finalOutput: 'Enough.' }
            : { isFinalOutput: false, isInterrupted: undefined };
        },
      }),
    }),
    turns: [[calls('raise'), calls('raise')], [says('Bye.')]],
  },
  'toolChoice, reset and not': {
    build: () => {
      const insistent = new Shop().billing({
        name: 'Insistent',
        modelSettings: { toolChoice: 'lookup' },
        resetToolChoice: false,
      });
      return {
        agent: new Shop().billing({
          modelSettings: { toolChoice: 'required', parallelToolCalls: false },
          handoffs: [insistent],
        }),
      };
    },
    turns: [
      [looksUp(), says('Found.')],
      [handsTo('Insistent'), looksUp('B'), says('Again.')],
    ],
  },
  outputType: {
    build: () => ({ agent: new Shop().billing({ outputType: z.object({ answer: z.string() }) }) }),
    turns: [[looksUp(), says('{"answer":"Yes."}')], [says('{"answer":"No."}')]],
  },
  hooks: {
    build: (trace) => {
      const billing = new Shop().billing();
      const triage = agent('Triage', { handoffs: [billing] });
      for (const one of [triage, billing]) {
        one.on('agent_start', (_run, started, input) => trace('start', started.name, input?.length));
        one.on('agent_handoff', (_run, next) => trace('handoff', next.name));
        one.on('agent_tool_start', (_run, { name }) => trace('tool', name));
        one.on('agent_tool_end', (_run, { name }, result) => trace('tool end', name, result));
        one.on('agent_end', (run, output) => trace('end', output, levelOf(run).level));
      }
      return { agent: triage };
    },
    turns: [[handsTo('Billing'), looksUp(), says('Found.')], [says('Bye.')]],
  },
  'the runner’s settings and input filter, over a model’s implicit settings': {
    model: 'gpt-5.4',
    build: () => ({
      agent: agent('Triage', { handoffs: [agent('Cold', { model: 'gpt-4.1', modelSettings: { temperature: 0 } })] }),
      runner: {
        modelSettings: { temperature: 0.7, maxTokens: 300 },
        callModelInputFilter: ({ modelData, agent: { name } }) => ({
          input: modelData.input.slice(-3),
          instructions: `${modelData.instructions} Be brief, ${name}.`,
        }),
      },
    }),
    turns: [[says('Hi.')], [handsTo('Cold'), says('Cold.')]],
  },
  'an agent as a tool, with its own parameters and extractor': {
    build: () => {
      const billing = new Shop().billing({ instructions: (run) => `Asked: ${JSON.stringify(run.toolInput)}` }).asTool({
        toolName: 'billing',
        parameters: z.object({ order: z.string() }),
        // Makes the bare SDK stream the inner run too, as we always do.
        onStream: () => undefined,
        runConfig: { modelSettings: { topP: 0.5 } },
        customOutputExtractor: ({ finalOutput, newItems }) => `${String(finalOutput)} (${newItems.length} items)`,
      });
      return {
        agent: agent('Manager', { tools: [billing] }),
        runner: { modelSettings: { temperature: 0.2, toolChoice: 'auto' } },
      };
    },
    turns: [[calls('billing', { order: 'A-1' }), looksUp(), says('Inner.'), says('Outer.')], [says('Bye.')]],
  },
};

/** A chat's messages as texts and calls, each call with its result, however they are spread over messages. */
function linesOf(messages: ChatMessage[]): unknown[] {
  return messages.flatMap((message) => [
    ...(message.role !== 'tool' && contentOf(message) ? [[message.role, contentOf(message)]] : []),
    ...(message.tool_calls ?? []).map((call) => [
      call.function,
      contentOf(messages.find((other) => other.tool_call_id === call.id)),
    ]),
  ]);
}

/** The same for the Responses API, where an item is left as it is but for its ids. */
function itemsOf(input: NonNullable<ModelRequest['input']>): unknown[] {
  const withoutIds = (item?: object) => ({ ...item, id: undefined, call_id: undefined });
  const resultOf = (id?: string) => input.find((item) => item.type === 'function_call_output' && item.call_id === id);
  return input
    .filter(({ type }) => type !== 'function_call_output')
    .map((item) => (item.call_id ? [withoutIds(item), withoutIds(resultOf(item.call_id))] : withoutIds(item)));
}

/** What a model gets out of each request, less what we add: the tool that withdraws, and the words that keep turns. */
function gistOf(requests: ModelRequest[]): unknown[] {
  const isOurs = (part: unknown) =>
    /"withdraw_request"|\[countersign\] (No answer|The customer has said)/.test(JSON.stringify(part));
  return requests.map(({ messages, input, tools, ...settings }) => ({
    ...settings,
    tools: tools?.filter((one) => !isOurs(one)),
    history: (input ? itemsOf(input) : linesOf(messages)).filter((one) => !isOurs(one)),
  }));
}

async function onBareSdk({ build, turns, model = 'fake' }: Case, api: string) {
  const fake = (await FakeModel.start({ isStrict: false })).will(...turns.flat());
  const [trace, answers]: [unknown[], unknown[]] = [[], []];
  let { agent: active, runner } = build((...seen) => void trace.push(seen));
  const modelProvider = new OpenAIProvider({
    openAIClient: new OpenAI({ baseURL: fake.baseUrl, apiKey: 'none' }),
    useResponses: api === 'responses',
  });
  const sdk = new Runner({ ...runner, model, modelProvider, tracingDisabled: true });
  const context: Context = { level: 0 };
  let history: AgentInputItem[] = [];
  for (const turn of turns.keys()) {
    const result = await sdk.run(active, [...history, { type: 'message', role: 'user', content: `Message ${turn}` }], {
      context,
      stream: true,
    });
    await result.toStream().pipeTo(new WritableStream());
    await result.completed;
    answers.push(typeof result.finalOutput === 'string' ? result.finalOutput : JSON.stringify(result.finalOutput));
    [history, active] = [result.history, result.lastAgent ?? active];
  }
  await fake.close();
  return { requests: gistOf(fake.requests), trace, answers };
}

/** With a restart, and a graph built anew, before every message. */
async function onCountersign({ build, turns, model = 'fake' }: Case, api: 'chat' | 'responses') {
  rig.model.will(...turns.flat());
  const [trace, answers]: [unknown[], unknown[]] = [[], []];
  const deploy = () => {
    const built = build((...seen) => void trace.push(seen));
    const agents = { [built.agent.name]: { render: (output: unknown) => JSON.stringify(output) } };
    return rig.deploy({
      ...built,
      agents,
      provider: { api, model },
      context: () => ({ level: 0 }),
      persistContext: ['level'],
    });
  };
  await deploy();
  const chat = await rig.chat();
  for (const turn of turns.keys()) {
    answers.push((await (await chat.say(`Message ${turn}`)).replies()).at(-1));
    await deploy();
  }
  return { requests: gistOf(rig.model.requests), trace, answers };
}

describe.each(['chat', 'responses'] as const)('the %s API gets the same requests as from the bare SDK', (api) => {
  it.each(Object.entries(CASES))('%s', async (_name, one) => {
    const expected = await onBareSdk(one, api);
    expect(expected.requests).toHaveLength(one.turns.flat().length);
    expect(await onCountersign(one, api)).toEqual(expected);
  });
});
