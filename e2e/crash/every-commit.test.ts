import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { type Api, apiAt } from '../support/api.js';
import { embeddedDatabase, postgresUrl, serverDatabase } from '../support/database.js';
import { calls, FakeModel, handsTo, says } from '../support/fake-model.js';
import { serveOnLoopback } from '../support/loopback.js';
import { contentOf } from '../support/model-wire.js';
import { startServerProcess, tokenFor } from '../support/server-process.js';

const CONFIG = fileURLToPath(new URL('freezing.config.mjs', import.meta.url));
const REPLIES = [handsTo('Billing'), calls('read'), calls('write'), calls('gated'), says('All done.')];

/** What the world outside the server knows of one session. */
class Story {
  commits = 0;
  isFrozen = false;
  readonly ran: string[] = [];
  /** The index of each reply that the model was asked for. */
  readonly asked: number[] = [];

  constructor(readonly id: string) {}
}

async function worldOutside() {
  const stories = new Map<string, Story>();
  const model = await FakeModel.start();
  model.otherwise = ({ messages }) => {
    const step = messages.filter(({ role }) => role === 'assistant').length;
    stories.get(contentOf(messages[0]))?.asked.push(step);
    return REPLIES[step];
  };
  const backEnd = await serveOnLoopback((body, response) => {
    const { sessionId, tool, frozen, committed } = JSON.parse(body);
    const story = stories.get(sessionId);
    if (story && tool) story.ran.push(tool);
    if (story)
      Object.assign(story, {
        isFrozen: story.isFrozen || Boolean(frozen),
        commits: Math.max(story.commits, committed ?? 0),
      });
    response.end('ok');
  });
  for (const server of [model, backEnd]) onTestFinished(() => server.close());
  return { stories, model, env: { OPENAI_BASE_URL: model.baseUrl, OUTSIDE_URL: backEnd.url } };
}

/** Plays the customer and the reviewer until the session is idle, or frozen. A frozen request never gets its reply. */
async function playOut(story: Story, customer: Api, reviewer: Api): Promise<void> {
  const unlessFrozen = async (request: Promise<unknown>) => {
    let isAnswered = false;
    const answered = request.then(() => (isAnswered = true));
    answered.catch(() => undefined);
    await expect.poll(() => isAnswered || story.isFrozen).toBe(true);
  };
  const status = async () => (story.isFrozen ? 'frozen' : (await customer.get(`/v1/sessions/${story.id}`)).status);
  await unlessFrozen(customer.post(`/v1/sessions/${story.id}/messages`, { text: 'Go', clientId: 'once' }));
  for (;;) {
    await expect.poll(status, { interval: 200, timeout: 60_000 }).not.toBe('running');
    if ((await status()) !== 'waiting') return;
    const [card] = (await reviewer.get(`/v1/approvals?status=pending&sessionId=${story.id}`)).items;
    const decision = card.kind === 'tool' ? 'approve' : story.ran.includes(card.tool) ? 'mark_done' : 'retry';
    await unlessFrozen(reviewer.post(`/v1/approvals/${card.id}/decisions`, { decision, digest: card.digest }));
  }
}

it.for([
  ['the embedded database', embeddedDatabase, true],
  ['a Postgres server', serverDatabase, Boolean(postgresUrl)],
] as const)(
  'on %s, a kill at any commit boundary loses nothing and repeats no write',
  async ([, newDatabase, isThere], { skip }) => {
    skip(!isThere);
    const [database, { stories, model, env }] = [await newDatabase(), await worldOutside()];
    const start = async (extra: object) => {
      const server = await startServerProcess(CONFIG, { database, env: { ...env, ...extra } });
      onTestFinished(async () => {
        await server.kill();
      });
      return {
        server,
        customer: apiAt(server.url, await tokenFor('customer')),
        staff: apiAt(server.url, await tokenFor('staff', ['reviewer', 'operator'])),
      };
    };
    const first = await start({ FREEZE: '1' });
    const begin = async (metadata: object) => {
      const story = new Story((await first.customer.post('/v1/sessions', { metadata })).id);
      stories.set(story.id, story);
      await playOut(story, first.customer, first.staff);
      return story;
    };
    const typesOf = async ({ id }: Story, api: Api): Promise<string[]> =>
      (await api.get(`/v1/sessions/${id}/events`)).items.map(({ type }: { type: string }) => type);

    const undisturbed = await begin({});
    await expect.poll(() => undisturbed.commits).toBeGreaterThan(14);
    // One more than has been reported, in case the report of the last commit is still on its way.
    const boundaries = Array.from({ length: undisturbed.commits + 1 }, (_, index) =>
      ['before', 'after'].map((side) => ({ number: index + 1, side })),
    );
    const begun = await Promise.all(boundaries.flat().map(begin));
    await expect.poll(() => begun.filter(({ isFrozen }) => isFrozen).length).toBe(undisturbed.commits * 2);
    const storedReplies = await Promise.all(
      begun.map(
        async (story) => (await typesOf(story, first.staff)).filter((type) => type === 'model.finished').length,
      ),
    );
    await first.server.kill();

    for (const story of begun) Object.assign(story, { isFrozen: false, asked: [] });
    const second = await start({});
    await Promise.all(begun.map((story) => playOut(story, second.customer, second.staff)));

    let unknownOutcomes = 0;
    for (const [index, story] of begun.entries()) {
      const types = await typesOf(story, second.staff);
      expect(story.ran.filter((tool) => tool !== 'read')).toEqual(['write', 'gated']);
      expect(story.asked).toEqual([...REPLIES.keys()].slice(storedReplies[index]));
      expect(types.filter((type) => /^(message|run\.(?!waiting)|handoff)/.test(type))).toEqual([
        'message.user',
        'run.started',
        'handoff',
        'message.assistant',
        'run.completed',
      ]);
      unknownOutcomes += types.filter((type) => type === 'approval.requested').length - 1;
    }
    // For each of the two writes: marked started but not yet entered, and entered but its result not stored.
    expect([unknownOutcomes, model.faults]).toEqual([4, []]);
  },
);
