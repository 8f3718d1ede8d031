import { type Agent, handoff } from '@openai/agents';
import { checkpoint, workflow } from 'countersign';
import { z } from 'zod';
import { allItems, type Approval, type Decision, type User, type Vote } from '@app/protocol';
import { type Move, refuses, type Reply, says } from '../../support/fake-model.js';
import { type Chat, customer, operator, person, type Rig } from '../rig.js';
import { agent, refundOf, Shop } from '../shop.js';
import { type Conditions, rulesOf } from './conditions.js';
import { type Action, FAILING } from './draws.js';

const admin = person('admin', 'admin');

/** The order that the inner agent refunds, so that its payments can be told from the others. */
export const HELPERS_ORDER = 'H-1';

export const keyOf = (card: Approval, { by, at }: Vote): string => `${card.id} ${by.id} ${at}`;

/** One session, and all that is done to it. It keeps its own record, by which the engine is judged. */
export class World {
  readonly shop = new Shop();
  chat!: Chat;
  staff: User[] = [];
  /** By call id. */
  readonly whenJudged = new Map<string, Conditions>();
  /** One for each of the shop's effects. */
  readonly whenRun = new Map<Shop['effects'][number], Conditions>();
  /** The request that each of the inner agent's calls answered, by the id that the model gave the call. */
  readonly requestsOf = new Map<string, string>();
  readonly fallenVotes = new Set<string>();
  private conditions: Conditions = { policy: 'usual', isHeld: false, previewFails: false };
  private tool = 'refund';
  private facts = 0;

  constructor(private readonly rig: Rig) {}

  async start(replies: (Reply | null)[]): Promise<void> {
    const { rig } = this;
    rig.model.otherwise = this.modelOver(replies);
    await rig.store.database.rows('DELETE FROM countersign.holds');
    await this.deploy();
    for (const roles of [['reviewer'], ['reviewer', 'finance'], ['reviewer', 'finance']]) {
      const email = `${crypto.randomUUID()}@example.com`;
      const { id, issuer, name } = (await rig.engine.accounts.invite(admin, { email, roles })).account;
      this.staff.push({ id, issuer, name, roles, claims: {} });
    }
    this.chat = await (await rig.chat()).say('Hello');
  }

  calls() {
    return allItems((cursor) => this.rig.store.calls.list({ sessionId: this.chat.id, cursor, limit: 500 }));
  }

  /** Waits for the worker, so that each call is known to have met the gate before or after the change. */
  async change(changed: Partial<Conditions>): Promise<void> {
    await this.chat.settled();
    for (const { id, verdict } of await this.calls())
      if (verdict && !this.whenJudged.has(id)) this.whenJudged.set(id, this.conditions);
    this.conditions = { ...this.conditions, ...changed };
  }

  async take({ kind, by, pick, amount }: Action): Promise<unknown> {
    const { chat, conditions } = this;
    const { sessions, takeovers, approvals, holds } = this.rig.engine;
    const open = (await chat.cards()).filter(({ status }) => status === 'pending');
    const card = open[pick % open.length];
    const voter = this.staff[by] ?? operator;
    const isUnknown = card?.kind === 'unknown_outcome';
    const decide = (fields: Omit<Decision, 'digest'>) =>
      card &&
      approvals.decide(card.action === 'confirm' ? customer : voter, card.id, { digest: card.digest ?? '', ...fields });
    const policy = (['usual', 'lax', 'strict'] as const)[pick % 3];
    return {
      message: () => chat.send('More'),
      approve: () => decide({ decision: isUnknown ? 'retry' : 'approve' }),
      edit: () => decide({ decision: 'approve', arguments: refundOf(amount, 'E-1') }),
      reject: () => decide({ decision: isUnknown ? 'mark_failed' : 'reject' }),
      withdraw: () => card && approvals.withdraw(customer, card.id),
      expire: () => card && this.expire(card),
      takeover: () => takeovers.takeOver(operator, chat.id),
      release: () => takeovers.release(operator, chat.id, pick === 0 ? { agent: 'Accounts' } : {}),
      stop: () => sessions.stop(customer, chat.id),
      cancel: () => sessions.cancel(customer, chat.id),
      restart: () => this.deploy(),
      facts: () => (this.facts += 1),
      preview: () => this.change({ previewFails: !conditions.previewFails }),
      policy: () => this.change({ policy }).then(() => this.deploy()),
      rename: () => this.change({}).then(() => this.deploy('pay')),
      hold: async () => {
        await this.change({ isHeld: !conditions.isHeld });
        if (!conditions.isHeld) return holds.put(operator, this.tool, {});
        for (const { tool } of await this.rig.store.holds.list()) await holds.lift(operator, tool);
      },
      disable: () => this.disableForAMoment(voter),
    }[kind]();
  }

  private modelOver(replies: (Reply | null)[]): Move {
    return (request, response) => {
      const [next = says('Nothing more.')] = replies.splice(0, 1);
      const [fails, seen] = [refuses(400), JSON.stringify(request.messages)];
      if (!next) return typeof fails === 'function' ? fails(request, response) : fails;
      const asHelper = (args: unknown) => {
        const id = `h${String(this.requestsOf.size).padStart(8, '0')}`;
        this.requestsOf.set(id, seen);
        return { id, args: Object.assign({}, args, { order: HELPERS_ORDER }) };
      };
      const own = next.calls?.map((call) =>
        call.name === 'refund'
          ? { ...call, name: this.tool, ...(seen.includes('You help.') && asHelper(call.args)) }
          : call,
      );
      return { ...next, calls: own };
    };
  }

  private payer() {
    const { shop, tool } = this;
    shop.behaviour[tool] = ({ amount }) => {
      const effect = shop.effects.at(-1);
      if (effect) this.whenRun.set(effect, this.conditions);
      return FAILING.includes(Number(amount)) ? Promise.reject(new Error('reset')) : `Receipt for ${effect?.callId}`;
    };
    return shop.tool(tool, z.object({ order: z.string(), amount: z.number().positive() }));
  }

  private flow(name: string, helper: Agent, next: Agent) {
    const { tool } = this;
    return workflow({
      name,
      steps: { [tool]: this.payer(), helper, agree: checkpoint(z.object({})), leave: handoff(next) },
      async run({ helper: help, agree, leave, ...others }) {
        const pay = Reflect.get(others, tool);
        await pay(refundOf(3, name));
        await Promise.allSettled([pay(refundOf(4, name)), help('One'), help('Two')]);
        await help('Three');
        if (!(await agree({})).approved) await leave();
        return 'Done.';
      },
    });
  }

  private async deploy(tool = this.tool): Promise<void> {
    await this.rig.halt();
    this.tool = tool;
    const tools = () => [this.shop.tool('lookup', z.object({ order: z.string() })), this.payer()];
    const billing = agent('Billing', { tools: tools() });
    const helper = agent('Helper', { instructions: 'You help.', tools: tools() });
    const accounts = agent('Accounts', { handoffs: [billing], tools: [this.payer()] });
    const gated = this.flow('Gated', helper, accounts);
    const inner = this.flow('Inner', helper, gated);
    billing.tools.push(helper.asTool({ toolName: 'helper' }), inner.asTool({ toolName: 'inner' }));
    billing.handoffs.push(accounts, gated, this.flow('Flow', helper, gated));
    const preview = ({ amount }: Record<string, unknown>) =>
      this.conditions.previewFails ? Promise.reject(new Error('down')) : { facts: { amount, version: this.facts } };
    await this.rig.deploy({
      agent: billing,
      limits: { messagesPerMinute: 100_000 },
      tools: { [tool]: { effect: 'write', preview } },
      policy: rulesOf(this.conditions, tool),
      renamed: { tools: tool === 'refund' ? {} : { refund: tool } },
    });
  }

  private async disableForAMoment(voter: User): Promise<void> {
    for (const card of await (await this.chat.settled()).cards())
      for (const vote of card.status === 'pending' ? (card.votes ?? []) : [])
        if (vote.by.id === voter.id) this.fallenVotes.add(keyOf(card, vote));
    for (const disabled of [true, false]) await this.rig.engine.accounts.change(admin, voter.id, { disabled });
  }

  /** Moves the deadline into the past and fires the timer, as a day's wait would. */
  private async expire({ id, sessionId }: Approval): Promise<void> {
    const { database, queue } = this.rig.store;
    await database.transaction(async (sql) => {
      await sql.rows('UPDATE countersign.sessions SET version = version + 1 WHERE id = $1', [sessionId]);
      await sql.rows(
        `UPDATE countersign.approvals SET "expiresAt" = '2000-01-01' WHERE id = $1 AND "expiresAt" IS NOT NULL`,
        [id],
      );
      await queue.add([{ queue: 'timer', id: crypto.randomUUID(), data: { sessionId, approvalId: id } }], sql);
    });
    const change = { sessionId, seq: 0, cardIds: [], cancelledRuns: [], endsAnswer: false };
    this.rig.engine.signals.emit('change', { ...change, queues: ['timer'] });
  }
}
