import { setDefaultOpenAIClient } from '@openai/agents';
import { defineConfig } from 'countersign';
import { AzureOpenAI } from 'openai';
import { agent } from './agent.js';

// The client reads AZURE_OPENAI_ENDPOINT and AZURE_OPENAI_API_KEY.
setDefaultOpenAIClient(new AzureOpenAI({ apiVersion: '2024-10-21' }));

export default defineConfig({ agent, provider: { model: 'your-deployment' } });
