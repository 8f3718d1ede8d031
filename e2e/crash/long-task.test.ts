// @module-tag long
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { Chat } from '../support/customer-chat.js';
import { embeddedDatabase } from '../support/database.js';
import { calls, FakeModel, handsTo, type ModelRequest, type Reply, says } from '../support/fake-model.js';
import { serveOnLoopback } from '../support/loopback.js';
import { contentOf } from '../support/model-wire.js';
import { startServerProcess, tokenFor } from '../support/server-process.js';

const CONFIG = fileURLToPath(new URL('long-task.config.mjs', import.meta.url));
const STEPS = Array.from({ length: 30 }, (_, index) => index + 1);
const KILLS = [5, 15, 25];

/** The planner knows where it is only from what it is told of the plan. It is killed between a step's work and its end. */
function replyTo({ messages }: ModelRequest): { reply: Reply; killableAt?: string } {
  const last = contentOf(messages.at(-1));
  if (contentOf(messages[0]) === 'Thinker') return { reply: says(last), killableAt: `workflow ${last}` };
  if (last === 'Use the workflow') return { reply: handsTo('Flow') };
  if (last === 'Use a plan')
    return {
      reply: calls('make_plan', { goal: 'Work', steps: STEPS.map((step) => ({ title: `Step ${step}`, check: null })) }),
    };
  if (last.includes('The plan is complete.')) return { reply: says('All done.') };
  const step = Number([...JSON.stringify(messages).matchAll(/with step (\d+) of 30/g)].at(-1)?.[1]);
  if (last !== 'Worked.') return { reply: calls('work', { by: 'plan', step }) };
  return { reply: calls('finish_step', { step, result: 'Fine' }), killableAt: `plan ${step}` };
}

it('a 30-step plan and a 30-step workflow, killed three times and paused twice, do each step once', async () => {
  const done: Record<string, number[]> = { plan: [], workflow: [] };
  const outside = await serveOnLoopback(async (body, response) => {
    const { by, step } = JSON.parse(body);
    done[by]?.push(step);
    response.end('Worked.');
  });
  const model = await FakeModel.start({ keepsRequests: false });
  const toHang = new Set(KILLS.flatMap((step) => [`plan ${step}`, `workflow ${step}`]));
  model.otherwise = (request) => {
    const { reply, killableAt = '' } = replyTo(request);
    return toHang.delete(killableAt) ? new Promise(() => {}) : reply;
  };
  const options = {
    database: await embeddedDatabase(),
    env: { OPENAI_BASE_URL: model.baseUrl, OUTSIDE_URL: outside.url },
  };
  let server = await startServerProcess(CONFIG, options);
  onTestFinished(async () => {
    await Promise.all([server.kill(), model.close(), outside.close()]);
  });
  const tokens = [await tokenFor('customer'), await tokenFor('reviewer', ['reviewer'])] as const;
  let chats = await Promise.all([1, 2].map(() => Chat.open(server.url, ...tokens)));
  for (const [index, text] of ['Use a plan', 'Use the workflow'].entries())
    await chats[index]?.customer.post(`/v1/sessions/${chats[index].id}/messages`, { text });

  for (const step of KILLS) {
    await expect.poll(() => toHang.has(`plan ${step}`) || toHang.has(`workflow ${step}`)).toBe(false);
    await server.kill();
    server = await startServerProcess(CONFIG, options);
    chats = await Promise.all(chats.map(({ id }) => Chat.open(server.url, ...tokens, id)));
    for (const chat of step < 25 ? chats : []) {
      await expect.poll(() => chat.cards()).toHaveLength(1);
      const [card] = await chat.cards();
      await chat.staff.post(`/v1/approvals/${card?.id}/decisions`, { decision: 'approve', digest: card?.digest });
    }
  }
  for (const chat of chats)
    await expect
      .poll(() => chat.events())
      .toContainEqual(expect.objectContaining({ data: expect.objectContaining({ text: 'All done.' }) }));
  expect([done, model.faults]).toEqual([{ plan: STEPS, workflow: STEPS }, []]);
});
