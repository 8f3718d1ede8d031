import { anthropic } from '@ai-sdk/anthropic';
import { Agent } from '@openai/agents';
import { aisdk } from '@openai/agents-extensions/ai-sdk';
import { defineConfig } from 'countersign';

// The client reads ANTHROPIC_API_KEY. Give this model to every agent.
const model = aisdk(anthropic('claude-sonnet-5-5'));

export default defineConfig({
  agent: new Agent({ name: 'Desk', instructions: 'Help the customer.', model }),
});
