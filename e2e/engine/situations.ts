import { handoff, type Model } from '@openai/agents';
import { removeAllTools } from '@openai/agents-core/extensions';
import { redact, workflow } from 'countersign';
import { expect } from 'vitest';
import { z } from 'zod';
import type { Config } from '@app/config';
import { all, calls, handsTo, type Move, refuses, says } from '../support/fake-model.js';
import { type Chat, customer, latch, operator, type Rig } from './rig.js';
import { agent, looksUp, refundOf, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

export const LAST_ANSWER = 'That is all.';

/** The way to one provider: the config's, or a `Model` that every agent brings. */
export interface Route {
  provider?: Config['provider'];
  model?: Model;
}

export class Stage {
  readonly shop = new Shop();

  constructor(
    readonly rig: Rig,
    private readonly route: Route = {},
  ) {}

  agent = (name: string, options: Parameters<typeof agent>[1] = {}) =>
    agent(name, { model: this.route.model, ...options });
  billing = () => this.shop.billing({ model: this.route.model });
  will = (...moves: Move[]) => this.rig.model.will(...moves);

  deploy(config: Partial<Config> = {}): Promise<void> {
    const base = { agent: this.billing(), policy: [REVIEW_REFUNDS], provider: this.route.provider };
    return this.rig.deploy({ ...base, ...config });
  }

  async start(config: Partial<Config> = {}, text = 'Refund A-1, please.'): Promise<Chat> {
    await this.deploy(config);
    return (await this.rig.chat()).say(text);
  }
}

export interface Situation {
  name: string;
  /** Set where the earlier part of a request has to change. */
  rewrites?: boolean;
  /** Ends with `LAST_ANSWER`, which the model gives once its script is used up. */
  play(stage: Stage): Promise<Chat>;
}

async function approved(chat: Chat): Promise<Chat> {
  await chat.decide('approve');
  return chat;
}

function payingWorkflow({ shop }: Stage) {
  return workflow({
    name: 'Refunds',
    steps: { refund: shop.refund() },
    async run({ refund }) {
      await refund(refundOf(10));
      return 'Paid.';
    },
  });
}

const long = (label: string): string => `${label} ${'word '.repeat(700)}`;

/** What happens in ordinary conversations, and adds to a request or rewrites it. */
export const SITUATIONS: Situation[] = [
  {
    name: 'a handoff, a pause, a deploy and an approval',
    rewrites: true,
    async play(stage) {
      const config = { agent: stage.agent('Triage', { handoffs: [stage.billing()] }) };
      stage.will(handsTo('Billing'), all(says('Let me look.'), looksUp()), refunds(40));
      const chat = await stage.start(config);
      await stage.deploy(config);
      return approved(chat);
    },
  },
  {
    name: 'two messages during a pause, and the late outcome',
    async play(stage) {
      stage.will(refunds(40), says('Still waiting.'), looksUp(), says('It is with a reviewer.'));
      const chat = await stage.start();
      return approved(await (await chat.say('Any news?')).say('And now?'));
    },
  },
  {
    name: 'parallel calls with two cards, decided either side of a message',
    async play(stage) {
      stage.will(all(says('Both.'), refunds(1), looksUp(), refunds(2)), says('One is left.'));
      const chat = await stage.start();
      await chat.decide('reject', { reason: 'Too small' });
      return approved(await chat.say('Any news?'));
    },
  },
  {
    name: 'a call beside a handoff, whose outcome reaches the next agent',
    rewrites: true,
    async play(stage) {
      const billing = stage.billing();
      billing.handoffs = [stage.agent('Accounts')];
      stage.will(refunds(40), all(looksUp(), handsTo('Accounts')), says('Accounts here.'));
      return approved(await (await stage.start({ agent: billing })).say('And my address?'));
    },
  },
  {
    name: 'an edit, and then an unknown outcome',
    async play(stage) {
      stage.shop.behaviour.refund = () => Promise.reject(new Error('The bank hung up.'));
      stage.will(refunds(40), says('Still waiting.'));
      const chat = await stage.start();
      await chat.decide('approve', { arguments: refundOf(30) });
      await chat.say('Any news?');
      await chat.decide('mark_done');
      return chat;
    },
  },
  {
    name: 'a cancel, and a new message',
    async play(stage) {
      stage.will(refunds(40));
      const chat = await stage.start();
      await stage.rig.engine.sessions.cancel(customer, chat.id);
      return chat.say('Never mind.');
    },
  },
  {
    name: 'a takeover that holds an approved call',
    async play(stage) {
      const { rig } = stage;
      stage.will(refunds(40));
      const chat = await stage.start();
      await rig.engine.takeovers.takeOver(operator, chat.id);
      await chat.send('Hello?');
      await rig.engine.takeovers.reply(operator, chat.id, { text: 'A person here.' });
      await rig.engine.takeovers.reply(operator, chat.id, { text: 'I will approve it.' });
      await chat.decide('approve');
      await rig.engine.takeovers.release(operator, chat.id, {});
      return chat.settled();
    },
  },
  {
    name: 'a takeover before the first message',
    async play(stage) {
      const { rig } = stage;
      await stage.deploy();
      const chat = await rig.chat();
      await rig.engine.takeovers.takeOver(operator, chat.id);
      await rig.engine.takeovers.reply(operator, chat.id, { text: 'Can I help?' });
      await rig.engine.takeovers.release(operator, chat.id, {});
      return chat.say('Yes.');
    },
  },
  {
    name: 'runs that fail before and after a call',
    async play(stage) {
      stage.rig.model.otherwise = refuses(403);
      const chat = await stage.start();
      stage.will(looksUp());
      await chat.say('Hello?');
      stage.rig.model.otherwise = says(LAST_ANSWER);
      await chat.say('Please try again.');
      expect(await chat.failures()).toEqual(['model_error', 'model_error']);
      return chat;
    },
  },
  {
    name: 'mistakes of the model, and an empty reply',
    async play(stage) {
      stage.will(calls('no_such_tool'), refunds('forty'), {});
      return stage.start();
    },
  },
  {
    name: 'an answer that is stopped',
    async play(stage) {
      const { rig } = stage;
      const sent = latch();
      stage.will({ text: 'Your refund will be paid ', heldUntil: new Promise(() => {}) });
      await stage.deploy();
      rig.engine.signals.on('delta', () => sent.open());
      const chat = await rig.chat();
      await chat.send('When?');
      await sent.opened;
      await rig.engine.sessions.stop(customer, chat.id);
      return chat.say('Go on.');
    },
  },
  {
    name: 'a handoff that filters out the calls',
    rewrites: true,
    async play(stage) {
      const billing = stage.billing();
      billing.handoffs = [handoff(stage.agent('Accounts'), { inputFilter: removeAllTools })];
      stage.will(all(says('Looking.'), looksUp()), all(says('Over to Accounts.'), handsTo('Accounts')), says('Here.'));
      return (await stage.start({ agent: billing })).say('Thanks.');
    },
  },
  {
    name: 'a compaction while a card is open',
    rewrites: true,
    async play(stage) {
      stage.will(refunds(40));
      const chat = await stage.start({ memory: { working: { budget: 2000, keepTurns: 1 } } });
      for (const label of ['One', 'Two', 'Three']) await chat.say(long(label));
      expect(await chat.dataOf('memory.compacted')).not.toEqual([]);
      return approved(chat);
    },
  },
  {
    name: 'a redacted answer',
    rewrites: true,
    async play(stage) {
      stage.will(all(says('I will write to ann@example.com.'), looksUp()), says('Sent to ann@example.com.'));
      return (await stage.start({ guardrails: { output: [redact()] } })).say('Thanks.');
    },
  },
  {
    name: 'a workflow that pauses, and an agent after it',
    rewrites: true,
    async play(stage) {
      stage.will(handsTo('Refunds'));
      const chat = await stage.start({ agent: stage.agent('Triage', { handoffs: [payingWorkflow(stage)] }) });
      return (await approved(await chat.say('Any news?'))).say('Thanks.');
    },
  },
  {
    name: 'a workflow that hands off in the middle of a turn',
    async play(stage) {
      const desk = stage.billing();
      const intake = workflow({
        name: 'Intake',
        steps: { desk: handoff(desk), note: stage.shop.tool('note', z.object({ order: z.string() })) },
        async run({ note, desk }) {
          await note({ order: 'A-1' });
          return desk();
        },
      });
      stage.will(looksUp());
      return stage.start({ agent: intake });
    },
  },
  {
    name: 'an agent inside a tool that pauses',
    rewrites: true,
    async play(stage) {
      const outer = stage.agent('Outer', { tools: [stage.billing().asTool({ toolName: 'billing' })] });
      stage.will(calls('billing', { input: 'Refund A-1.' }), refunds(40), says('Still waiting.'), says('Paid.'));
      return approved(await (await stage.start({ agent: outer })).say('Any news?'));
    },
  },
  {
    name: 'memories that are recalled for later messages',
    async play(stage) {
      stage.will(all(...['Likes tea', 'Lives in Oslo'].map((text) => calls('remember', { text }))));
      await stage.start({ memory: { longTerm: true } }, 'Remember me.');
      stage.rig.model.requests.length = 0;
      stage.will(looksUp());
      const chat = await (await (await stage.rig.chat()).say('Some tea?')).say('To Oslo.');
      expect(stage.rig.model.lastSeen).toMatch(/Likes tea.*Some tea.*Lives in Oslo.*To Oslo/);
      return chat;
    },
  },
  {
    name: 'a plan that spans a pause',
    async play(stage) {
      const steps = ['Look', 'Pay'].map((title) => ({ title, check: null }));
      const finishes = (step: number) => calls('finish_step', { step, result: 'Done' });
      stage.will(
        calls('make_plan', { goal: 'Refund', steps }),
        finishes(1),
        refunds(40),
        says('Waiting.'),
        finishes(2),
      );
      return approved(await (await stage.start({ agents: { Billing: { plan: true } } })).say('Any news?'));
    },
  },
];

/** Plays a situation to its end. */
export async function expectToPlay(situation: Situation, stage: Stage): Promise<void> {
  stage.rig.model.otherwise = says(LAST_ANSWER);
  const chat = await situation.play(stage);
  expect(stage.rig.model.faults).toEqual([]);
  expect([(await chat.replies()).at(-1), (await chat.session()).status]).toEqual([LAST_ANSWER, 'idle']);
}
