import { defineConfig } from 'countersign';
import { agent } from './agent.js';

export default defineConfig({
  agent,
  provider: {
    baseUrl: 'https://api.mistral.ai/v1',
    apiKey: process.env.MISTRAL_API_KEY,
    model: 'mistral-medium-latest',
  },
});
