import { Agent, MCPServerStreamableHttp } from '@openai/agents';
import { defineConfig } from 'countersign';

const bank = new MCPServerStreamableHttp({ name: 'bank', url: 'https://bank.example/mcp' });

export default defineConfig({
  agent: new Agent({ name: 'Teller', mcpServers: [bank] }),
  mcp: { bank: { trusted: true } },
  policy: [{ name: 'payments', tool: 'send_money', action: 'review' }],
});
