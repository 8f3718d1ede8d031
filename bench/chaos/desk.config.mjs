import desk, { doneOutside, REFUND } from '../../e2e/support/desk.config.mjs';

/* The desk, with one more refund tool in each release. So a rolling deploy leaves approved calls that old nodes cannot run. */

const names = Array.from({ length: Number(process.env.RELEASE) }, (_, index) => `refund_${index + 1}`);
const added = names.map((name) => doneOutside(name, REFUND));
for (const agent of [desk.agent, ...desk.agent.handoffs]) agent.tools = [...agent.tools, ...added];

export default {
  ...desk,
  tools: { ...desk.tools, ...Object.fromEntries(names.map((name) => [name, { effect: 'write' }])) },
  policy: [{ name: 'refunds', tool: 'refund*', action: 'review' }],
};
