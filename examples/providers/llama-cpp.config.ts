import { defineConfig } from 'countersign';
import { agent } from './agent.js';

export default defineConfig({
  agent,
  provider: { baseUrl: 'http://127.0.0.1:8080/v1', model: 'local' },
});
