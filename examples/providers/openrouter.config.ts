import { defineConfig } from 'countersign';
import { agent } from './agent.js';

export default defineConfig({
  agent,
  provider: {
    baseUrl: 'https://openrouter.ai/api/v1',
    apiKey: process.env.OPENROUTER_API_KEY,
    model: 'anthropic/claude-sonnet-4.5',
  },
});
