import { defineConfig } from 'countersign';
import { agent } from './agent.js';

export default defineConfig({
  agent,
  provider: { baseUrl: 'http://127.0.0.1:11434/v1', model: 'qwen3.5' },
  memory: { working: { budget: 24_000 } },
});
