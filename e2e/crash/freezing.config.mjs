import { Agent, tool } from '@openai/agents';
import { z } from 'zod';
import { Journal } from '../../dist/libs/store/src/journal/journal.js';

const outside = async (body) =>
  (await fetch(process.env.OUTSIDE_URL, { method: 'POST', body: JSON.stringify(body) })).text();

// Stops a session dead just before or just after the commit that its metadata names. The test kills the process once
// every session has stopped, which for each of them is a crash at that very boundary.
if (process.env.FREEZE) {
  const commit = Reflect.get(Journal.prototype, 'commit');
  const counts = new Map();
  const forever = new Promise(() => {});
  Journal.prototype.commit = async function (base, ...rest) {
    const { id: sessionId, metadata } = base.session;
    const number = (counts.get(sessionId) ?? 0) + 1;
    counts.set(sessionId, number);
    const stopIfAt = async (side) => {
      if (metadata.number !== number || metadata.side !== side) return;
      await outside({ sessionId, frozen: true });
      await forever;
    };
    // A worker can take the job that a commit queued before that commit returns, so later commits are stopped as well.
    if (number > metadata.number) await forever;
    await stopIfAt('before');
    const result = await commit.call(this, base, ...rest);
    await outside({ sessionId, committed: number });
    await stopIfAt('after');
    return result;
  };
}

const calling = (name) =>
  tool({
    name,
    description: name,
    parameters: z.object({}),
    execute: (_args, { context }) => outside({ sessionId: context.sessionId, tool: name }),
  });
const instructions = ({ context }) => context.sessionId;

export default {
  agent: new Agent({
    name: 'Triage',
    instructions,
    handoffs: [new Agent({ name: 'Billing', instructions, tools: ['read', 'write', 'gated'].map(calling) })],
  }),
  provider: { model: 'fake' },
  context: ({ sessionId }) => ({ sessionId }),
  tools: { read: { effect: 'read' }, write: { effect: 'write' }, gated: { effect: 'write' } },
  policy: [{ name: 'gated', tool: 'gated', action: 'review' }],
};
