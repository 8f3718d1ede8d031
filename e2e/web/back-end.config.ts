import { Agent, tool } from '@openai/agents';
import { defineConfig } from 'countersign';
import { z } from 'zod';

const parameters = z.object({ order: z.string() });

const tools = [
  tool({ name: 'pay_out', description: 'Starts a bank transfer.', parameters, execute: () => 'Started.' }),
  tool({ name: 'replace', description: 'Sends the order again.', parameters, execute: () => 'Sent.' }),
];

export default defineConfig({
  agent: new Agent({ name: 'Triage', tools }),
  entries: { outlet: { agent: new Agent({ name: 'Outlet desk', tools }) } },
  sessionInput: z.object({ order: z.string().optional() }),
  attachments: { types: ['image/png', 'application/pdf'] },
  provider: { api: 'chat', model: 'fake', apiKey: 'none' },
  tools: { pay_out: { effect: 'write', deferred: { expiresIn: '1h' }, show: ['receipt'] } },
  policy: [{ name: 'money', tool: '*', action: 'review' }],
  site: { title: 'Shop support' },
});
