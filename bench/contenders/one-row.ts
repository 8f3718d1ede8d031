import { Agent, OpenAIProvider, Runner, RunState, setTracingDisabled, tool } from '@openai/agents';
import pg from 'pg';
import { z } from 'zod';
import { ANSWER } from '../../e2e/support/desk-cycle.js';
import type { Contender, Lab } from '../lab.js';

/* Two yardsticks that keep no promise. Each does one cycle in a conversation. */

async function rowStore(lab: Lab) {
  const databaseUrl = await lab.newDatabase();
  const pool = new pg.Pool({ connectionString: databaseUrl, max: 10 });
  await pool.query('CREATE TABLE state (id text PRIMARY KEY, value text)');
  const save = (id: string, value: string) =>
    pool.query('INSERT INTO state VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET value = $2', [id, value]);
  const load = async (id: string): Promise<string> =>
    (await pool.query('SELECT value FROM state WHERE id = $1', [id])).rows[0].value;
  return { databaseUrl, save, load, close: () => pool.end() };
}

/** The bare SDK, saving its run state at the pause and its history at the end. */
export async function bareSdk(lab: Lab): Promise<Contender> {
  const { save, load, ...store } = await rowStore(lab);
  setTracingDisabled(true);
  const order = z.object({ order: z.string() });
  const tools = [
    tool({ name: 'lookup', description: '', parameters: order, execute: () => 'found' }),
    tool({
      name: 'refund',
      description: '',
      parameters: order.extend({ amount: z.number() }),
      needsApproval: true,
      execute: () => 'paid',
    }),
  ];
  const triage = new Agent({ name: 'Triage', tools, handoffs: [new Agent({ name: 'Billing', tools })] });
  const runner = new Runner({
    model: 'fake',
    modelProvider: new OpenAIProvider({ baseURL: lab.modelUrl, apiKey: 'none', useResponses: false }),
  });
  const streamed = async (input: string | RunState<unknown, typeof triage>) => {
    const result = await runner.run(triage, input, { stream: true });
    await result.toStream().pipeTo(new WritableStream());
    await result.completed;
    return result;
  };
  const cycle = async (): Promise<void> => {
    const id = crypto.randomUUID();
    await save(id, (await streamed('A-1')).state.toString());
    const state = await RunState.fromString(triage, await load(id));
    for (const interruption of state.getInterruptions()) state.approve(interruption);
    const { history, finalOutput } = await streamed(state);
    await save(id, JSON.stringify(history));
    if (finalOutput !== ANSWER) throw new Error('The answer is wrong.');
  };
  return { name: 'Bare SDK, one row', ...store, converse: async () => cycle };
}

/** Four fetches and two commits. */
export async function floor(lab: Lab): Promise<Contender> {
  const { save, databaseUrl, close } = await rowStore(lab);
  const cycle = async (): Promise<void> => {
    const id = crypto.randomUUID();
    const messages: object[] = [{ role: 'user', content: 'A-1' }];
    let reply = '';
    for (const step of [1, 2, 3, 4]) {
      const response = await fetch(`${lab.modelUrl}/chat/completions`, {
        method: 'POST',
        body: JSON.stringify({ model: 'fake', messages }),
      });
      reply = await response.text();
      messages.push(
        { role: 'assistant', tool_calls: [{ id: `call_${step}` }] },
        { role: 'tool', tool_call_id: `call_${step}`, content: 'ok' },
      );
      if (step >= 3) await save(id, JSON.stringify(messages));
    }
    if (!reply.includes('word39')) throw new Error('The answer is wrong.');
  };
  return { name: 'Floor', databaseUrl, close, converse: async () => cycle };
}
