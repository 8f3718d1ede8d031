import { type Config, messageOf } from '@app/config';
import {
  CAPABILITIES,
  compileConfig,
  inputOf,
  type Runtime,
  settingsOf,
  staffApproval,
  storeMessage,
  takeDecision,
} from '@app/engine';
import {
  type Approval,
  type Decision,
  decisionSchema,
  type JsonObject,
  type Line,
  parseInput,
  type User,
} from '@app/protocol';
import { newId } from '@app/store';
import { NOBODY, type Origin, runtimeInMemory, work } from '../dry-runs/in-memory.js';
import { linesOf } from '../dry-runs/lines.js';
import type { MemoryStore } from '../dry-runs/memory-store.js';
import { type Doubles, TestEffects } from './test-effects.js';

export interface Voting {
  /** Default: the oldest open one. */
  card?: Approval;
  /** Default: the customer for a confirmation. For a review, each time another reviewer, who has the card's roles. */
  by?: Partial<User>;
}

/** Each method resolves once the agents have nothing left to do. It rejects if a decision is refused, or a run fails. */
export interface TestChat {
  /** The open ones, oldest first, as staff see them. */
  readonly cards: Approval[];
  /** What was said, and each call with its outcome. */
  readonly lines: Line[];
  /** The agents' latest words. */
  readonly answer: string | undefined;
  say(text: string): Promise<void>;
  /** One vote. With `arguments`, it is an edit. Gives the card as it then stands. */
  approve(options?: Voting & { arguments?: JsonObject }): Promise<Approval>;
  reject(options?: Voting & { reason?: string }): Promise<Approval>;
  /** Any other decision, such as `respond` or `mark_done`. */
  decide(
    decision: Decision['decision'],
    options?: Voting & Pick<Decision, 'arguments' | 'reason' | 'result'>,
  ): Promise<Approval>;
  /** Needed only if the agents have MCP servers. */
  close(): Promise<void>;
}

class ChatInMemory implements TestChat {
  private reviewers = 0;

  constructor(
    private readonly runtime: Runtime<MemoryStore>,
    private readonly faults: string[],
  ) {}

  get cards(): Approval[] {
    return [...this.runtime.store.approvalRows.values()]
      .filter(({ status, kind }) => status === 'pending' && kind !== 'sample')
      .map(staffApproval);
  }

  get lines(): Line[] {
    const { log, ledger } = this.runtime.store;
    return linesOf(log, [...ledger.values()]).map(({ line }) => line);
  }

  get answer(): string | undefined {
    return this.lines.findLast((line) => line.type === 'assistant')?.text;
  }

  async say(text: string): Promise<void> {
    await this.runtime.commit(this.runtime.store.state, (draft) => storeMessage(draft, newId('msg'), { text }));
    await this.settle();
  }

  approve(options?: Voting & { arguments?: JsonObject }): Promise<Approval> {
    return this.decide('approve', options);
  }

  reject(options?: Voting & { reason?: string }): Promise<Approval> {
    return this.decide('reject', options);
  }

  async decide(
    decision: Decision['decision'],
    { card = this.cards[0], by, ...fields }: Voting = {},
  ): Promise<Approval> {
    if (!card) throw new Error(`No card is open. The conversation:\n${this.transcript()}`);
    const { store } = this.runtime;
    const parsed = parseInput(decisionSchema, { ...fields, decision, digest: card.digest });
    await takeDecision(this.runtime, store.state, card.id, { ...this.deciderOf(card), ...by }, parsed);
    await this.settle();
    const after = store.approvalRows.get(card.id);
    return after ? staffApproval(after) : card;
  }

  close(): Promise<void> {
    return this.runtime.compiled.close();
  }

  private deciderOf({ action, roles = [] }: Approval): User {
    if (action === 'confirm') return this.runtime.store.state.session.user;
    const id = `reviewer-${(this.reviewers += 1)}`;
    return { ...NOBODY, id, name: id, roles: ['reviewer', ...roles] };
  }

  private transcript(): string {
    return this.lines.map((line) => JSON.stringify(line)).join('\n');
  }

  private async settle(): Promise<void> {
    const { store } = this.runtime;
    const before = store.log.length;
    while (store.state.session.jobId) await work(this.runtime, CAPABILITIES, new AbortController().signal);
    const failure = store.log.slice(before).find((event) => event.type === 'run.failed')?.data;
    const causes = this.faults.splice(0);
    if (!failure) return;
    const message = [`The run failed (${failure.code}): ${failure.message}`, ...causes, this.transcript()].join('\n');
    throw Object.assign(new Error(message), { code: failure.code });
  }
}

/** A conversation through the real loop and the real gate, in memory. Your tools, previews and checks really run. */
export async function startChat<Context, Input>(
  config: Config<Context, Input>,
  options: Origin & Doubles = {},
): Promise<TestChat> {
  const compiled = await compileConfig(settingsOf(config));
  const faults: string[] = [];
  const note = (fields: object, message: string): void =>
    void faults.push('err' in fields ? `${message} ${messageOf(fields.err)}` : message);
  try {
    const { agent, entry } = options;
    if (entry !== undefined && !compiled.settings.entries.has(entry))
      throw new Error(`The config has no entry "${entry}".`);
    if (agent !== undefined && !compiled.graph.agent(agent)) throw new Error(`The config has no agent "${agent}".`);
    const origin = { ...options, input: await inputOf(compiled.settings, options.input) };
    const log = { info: () => undefined, warn: note, error: note };
    return new ChatInMemory(runtimeInMemory(compiled, origin, new TestEffects(compiled, options), log), faults);
  } catch (error) {
    await compiled.close();
    throw error;
  }
}
