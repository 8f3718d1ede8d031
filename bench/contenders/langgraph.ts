import { type AIMessage, HumanMessage, SystemMessage, ToolMessage } from '@langchain/core/messages';
import { Annotation, Command, END, interrupt, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { ChatOpenAI } from '@langchain/openai';
import { ANSWER } from '../../e2e/support/desk-cycle.js';
import type { Contender, Lab } from '../lab.js';

const State = Annotation.Root({ ...MessagesAnnotation.spec, agent: Annotation<string | undefined> });

const definition = (name: string, properties: object) => ({
  type: 'function',
  function: { name, description: name, parameters: { type: 'object', properties, required: Object.keys(properties) } },
});
const order = { type: 'string' };
const TOOLS = [definition('lookup', { order }), definition('refund', { order, amount: { type: 'number' } })];

/** LangGraph in this process, with its Postgres checkpointer and its default durability. It has no server to pay for. */
export async function langGraph(lab: Lab): Promise<Contender> {
  const databaseUrl = await lab.newDatabase();
  const checkpointer = PostgresSaver.fromConnString(databaseUrl);
  await checkpointer.setup();
  const model = new ChatOpenAI({
    model: 'fake',
    apiKey: 'none',
    streaming: true,
    configuration: { baseURL: lab.modelUrl },
  });
  const asTriage = model.bindTools([...TOOLS, definition('transfer_to_Billing', {})]);
  const asBilling = model.bindTools([...TOOLS, definition('transfer_to_Triage', {})]);
  const callOf = ({ messages }: typeof State.State) => (messages.at(-1) as AIMessage).tool_calls?.[0];

  const graph = new StateGraph(State)
    .addNode('model', async ({ messages, agent = 'Triage' }) => ({
      messages: [
        await (agent === 'Triage' ? asTriage : asBilling).invoke([new SystemMessage(`You are ${agent}.`), ...messages]),
      ],
    }))
    .addNode('tools', (state) => {
      const { name = '', id = '', args } = callOf(state) ?? {};
      if (name === 'refund') interrupt({ name, args });
      const messages = [new ToolMessage({ tool_call_id: id, content: JSON.stringify({ done: name, at: Date.now() }) })];
      return name.startsWith('transfer_to_') ? { messages, agent: name.slice('transfer_to_'.length) } : { messages };
    })
    .addEdge(START, 'model')
    .addConditionalEdges('model', (state) => (callOf(state) ? 'tools' : END))
    .addEdge('tools', 'model')
    .compile({ checkpointer });

  return {
    name: 'LangGraph',
    databaseUrl,
    async converse() {
      const options = { configurable: { thread_id: crypto.randomUUID() }, streamMode: 'messages' as const };
      const streamed = async (input: Parameters<typeof graph.stream>[0]): Promise<string> => {
        let text = '';
        for await (const [message] of await graph.stream(input, options))
          if (message.type === 'ai') text += message.text;
        return text;
      };
      let cycles = 0;
      return async () => {
        await streamed({ messages: [new HumanMessage(`A-${(cycles += 1)}`)] });
        if ((await streamed(new Command({ resume: 'approve' }))) !== ANSWER) throw new Error('The answer is wrong.');
      };
    },
    close: () => checkpointer.end(),
  };
}
