import { createReadStream } from 'node:fs';
import { Agent, tool } from '@openai/agents';
import { z } from 'zod';
import desk from '../support/desk.config.mjs';

const throwLater = (value) =>
  setTimeout(() => {
    throw value;
  });

const WAYS = {
  stream: () => createReadStream(new URL('missing', import.meta.url)),
  null: () => throwLater(null),
  bare: () => throwLater(Object.create(null)),
  frozen: () => throwLater(Object.freeze(new Error('Frozen'))),
};

const stray = tool({
  name: 'stray',
  description: 'Never returns, and causes an error that it cannot catch.',
  parameters: z.object({ way: z.string() }),
  execute: ({ way }) => new Promise(() => WAYS[way]()),
});

const careless = tool({
  name: 'careless',
  description: 'Leaves a rejected promise behind, and returns a moment later.',
  parameters: z.object({}),
  execute() {
    void Promise.reject(Object.create(null));
    return new Promise((resolve) => setTimeout(resolve, 0, 'ok'));
  },
});

throwLater(new Error('At the top of the config'));

export default {
  ...desk,
  agent: new Agent({ name: 'Billing', tools: [...desk.agent.tools, stray, careless] }),
  tools: { ...desk.tools, stray: { effect: 'read' } },
  policy: [],
};
