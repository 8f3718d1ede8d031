import { fileURLToPath } from 'node:url';
import { type AgentInputItem, OpenAIProvider, Runner, type RunState } from '@openai/agents';
import { Chat } from '../../../e2e/support/customer-chat.js';
import { startServerProcess, tokenFor } from '../../../e2e/support/server-process.js';
import { Customer } from '../../contenders/countersign.js';
import type { Lab } from '../../lab.js';
import { agent as entry } from './desk.config.js';
import { Meter, type Metered } from './meter.js';
import { conversationOf, TEACHING } from './script.js';

const CONFIG = fileURLToPath(new URL('desk.config.ts', import.meta.url));

type State = RunState<unknown, typeof entry>;

export interface Scenario {
  turns: number;
  hasMemoryAndPlan: boolean;
  budget?: number;
}

export async function throughCountersign(lab: Lab, { turns, hasMemoryAndPlan, budget }: Scenario): Promise<Metered[]> {
  const meter = await Meter.start({ isStrict: true });
  const env = {
    OPENAI_BASE_URL: meter.baseUrl,
    MEMORY_AND_PLAN: hasMemoryAndPlan ? '1' : '',
    BUDGET: `${budget ?? ''}`,
  };
  const server = await startServerProcess(CONFIG, { database: { url: await lab.newDatabase() }, env });
  const customer = await Customer.connect(server.url, 'customer');
  if (hasMemoryAndPlan) {
    meter.will(...TEACHING.replies);
    await customer.say(await customer.openSession(), TEACHING.message);
    meter.take();
  }

  const sessionId = await customer.openSession();
  const reviewer = await tokenFor('reviewer', ['reviewer']);
  const chat = await Chat.open(server.url, await tokenFor('customer'), reviewer, sessionId);
  for (const { message, replies, pause } of conversationOf(turns, hasMemoryAndPlan)) {
    meter.will(...replies);
    await (pause ? chat.say(message) : customer.say(sessionId, message));
    if (!pause) continue;
    if (pause.aside) {
      meter.will(pause.aside.answer);
      await chat.say(pause.aside.message);
    }
    meter.will(pause.answer);
    await chat.decide('approve');
  }
  const { items: memories } = await chat.customer.get('/v1/memories');
  if (hasMemoryAndPlan && memories.length === 0) throw new Error('Nothing was remembered.');
  customer.socket.close();
  await Promise.all([server.kill('SIGTERM'), meter.close()]);
  return meter.take();
}

/** It has no memories, plan or compaction. It cannot take a message in a pause, so that comes after the approval. */
export async function throughBareSdk(turns: number): Promise<Metered[]> {
  const meter = await Meter.start({ isStrict: false });
  const modelProvider = new OpenAIProvider({ baseURL: meter.baseUrl, apiKey: 'none', useResponses: false });
  const runner = new Runner({ model: 'fake', modelProvider, tracingDisabled: true });
  let agent = entry;
  let history: AgentInputItem[] = [];
  const run = async (input: AgentInputItem[] | State): Promise<State> => {
    const result = await runner.run(agent, input, { stream: true });
    await result.toStream().pipeTo(new WritableStream());
    await result.completed;
    [agent, history] = [result.lastAgent ?? agent, result.history];
    return result.state;
  };
  for (const { message, replies, pause } of conversationOf(turns, false)) {
    meter.will(...replies);
    const state = await run([...history, { role: 'user', content: message }]);
    if (!pause) continue;
    meter.will(pause.answer);
    for (const interruption of state.getInterruptions()) state.approve(interruption);
    await run(state);
    if (!pause.aside) continue;
    meter.will(pause.aside.answer);
    await run([...history, { role: 'user', content: pause.aside.message }]);
  }
  await meter.close();
  return meter.take();
}
