import { defineConfig } from 'countersign';
import { agent } from './agent.js';

export default defineConfig({
  agent,
  provider: { apiKey: process.env.OPENAI_API_KEY, model: 'gpt-5.6-luna' },
});
