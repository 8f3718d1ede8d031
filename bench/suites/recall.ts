import { calls, FakeModel, says } from '../../e2e/support/fake-model.js';
import { contentOf } from '../../e2e/support/model-wire.js';
import { startServerProcess } from '../../e2e/support/server-process.js';
import { Customer } from '../contenders/countersign.js';
import type { Lab } from '../lab.js';
import { MEMORY_CONFIG } from './long-session.js';
import { DISTRACTORS, FACTS } from './recall-set.js';

/** How often the one memory that a message needs is among the five that the model is shown. */
export async function recall(lab: Lab): Promise<void> {
  const model = await FakeModel.start({ keepsRequests: false });
  let shown = '';
  model.otherwise = ({ messages }) => {
    shown = messages.slice(0, -1).map(contentOf).join();
    const [, text] = /^Remember: (.*)/.exec(contentOf(messages.at(-1))) ?? [];
    return text ? calls('remember', { text }) : says('Fine.');
  };
  const env = { OPENAI_BASE_URL: model.baseUrl, LONG_TERM: '1' };
  const server = await startServerProcess(MEMORY_CONFIG, { database: { url: await lab.newDatabase() }, env });
  const customer = await Customer.connect(server.url, 'customer');
  const say = async (text: string) => customer.say(await customer.openSession(), text);
  // Distractors last: a tie goes to the newer memory.
  for (const text of [...FACTS.map(({ memory }) => memory), ...DISTRACTORS]) await say(`Remember: ${text}`);

  const tally = new Map<string, { messages: number; found: number }>();
  for (const { memory, ...messages } of FACTS) {
    for (const [wording, text] of Object.entries(messages)) {
      await say(text);
      for (const group of [`${/^[ -~]+$/.test(memory) ? 'English' : 'CJK'}, ${wording}`, 'all']) {
        const { messages: count = 0, found = 0 } = tally.get(group) ?? {};
        tally.set(group, { messages: count + 1, found: found + Number(shown.includes(JSON.stringify(memory))) });
      }
    }
  }
  console.log(`${FACTS.length + DISTRACTORS.length} memories. Embeddings: ${process.env.EMBEDDING_MODEL ?? 'none'}.`);
  const rows = [...tally].map(([group, one]) => [group, { ...one, 'recall@5': (one.found / one.messages).toFixed(2) }]);
  console.table(Object.fromEntries(rows));
  customer.socket.close();
  await Promise.all([server.kill('SIGTERM'), model.close()]);
}
