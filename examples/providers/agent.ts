import { Agent } from '@openai/agents';

export const agent = new Agent({ name: 'Desk', instructions: 'Help the customer.' });
