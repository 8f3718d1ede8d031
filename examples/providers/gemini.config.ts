import { defineConfig } from 'countersign';
import { agent } from './agent.js';

export default defineConfig({
  agent,
  provider: {
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    apiKey: process.env.GEMINI_API_KEY,
    model: 'gemini-3.5-flash',
  },
});
