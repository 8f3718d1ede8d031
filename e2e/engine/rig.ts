import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { type Config, messageOf, parseSettings } from '@app/config';
import {
  type CompiledConfig,
  AnswerDrafts,
  ApprovalService,
  CAPABILITIES,
  compileConfig,
  BackEndService,
  FileService,
} from '@app/engine';
import { ErasureService, HoldService, LessonService, MemoryService, SessionService } from '@app/engine';
import { TakeoverService, Worker } from '@app/engine';
import { AccountService, KeyService, SignInService } from '@app/identity';
import { DeliveryService } from '@app/notifications';
import type { Approval, Decision, EventData, EventType, SessionEvent, User, NewSession } from '@app/protocol';
import { allItems } from '@app/protocol';
import { AuditService, MonitoringService } from '@app/reporting';
import { liveRuntime } from '@app/server';
import { Store } from '@app/store';
import { anyDatabase } from '../support/database.js';
import { FakeModel } from '../support/fake-model.js';

export const person = (id: string, ...roles: string[]): User => ({ id, issuer: 'test', name: id, roles, claims: {} });

export const customer = person('customer');
export const reviewer = person('reviewer', 'reviewer');
export const backEnd = person('shop', 'service');
export const operator = person('operator', 'operator');
export const [finance1, finance2] = [1, 2].map((number) => person(`finance-${number}`, 'reviewer', 'finance')) as [
  User,
  User,
];

/** The services of a node, as its Nest modules build them. */
function servicesOn(runtime: Awaited<ReturnType<typeof liveRuntime>>) {
  return {
    runtime,
    compiled: runtime.compiled,
    signals: runtime.signals,
    sessions: new SessionService(runtime, new AnswerDrafts(runtime)),
    backEnd: new BackEndService(runtime),
    files: new FileService(runtime),
    takeovers: new TakeoverService(runtime),
    approvals: new ApprovalService(runtime),
    holds: new HoldService(runtime),
    deliveries: new DeliveryService(runtime),
    audit: new AuditService(runtime),
    erasure: new ErasureService(runtime),
    lessons: new LessonService(runtime),
    memories: new MemoryService(runtime),
    monitoring: new MonitoringService(runtime),
    accounts: new AccountService(runtime),
    keys: new KeyService(runtime),
    signIns: new SignInService(runtime),
  };
}

/** A real engine on a real database, with a fake model and no HTTP. */
export class Rig {
  store!: Store;
  model!: FakeModel;
  engine!: ReturnType<typeof servicesOn>;
  worker: Worker | undefined;
  compiled: CompiledConfig | undefined;
  logs: string[] = [];

  /** Stops the engine that is running, if one is, and starts a new one on the same data. */
  async deploy<Context>(config: Config<Context>): Promise<void> {
    await this.halt();
    const provider = { baseUrl: this.model.baseUrl, model: 'fake', ...config.provider };
    const note = (fields: object, message: string) =>
      void this.logs.push(`${message} ${'err' in fields ? messageOf(fields.err) : ''}`);
    this.compiled = await compileConfig(parseSettings({ ...config, provider }));
    this.engine = servicesOn(await liveRuntime(this.compiled, this.store, { info: note, warn: note, error: note }));
    this.worker = new Worker(this.engine.runtime, CAPABILITIES);
  }

  async halt(): Promise<void> {
    if (!this.compiled) return;
    await this.worker?.stop();
    this.worker = undefined;
    await this.compiled.close();
    this.compiled = undefined;
  }

  async chat(user = customer, session: NewSession = {}): Promise<Chat> {
    return new Chat(this, user, (await this.engine.sessions.create(user, session)).id);
  }

  /** Deploys, opens a chat, and sends one message. */
  async start<Context>(config: Config<Context>, text = 'Hello'): Promise<Chat> {
    await this.deploy(config);
    return (await this.chat()).say(text);
  }
}

export class Chat {
  constructor(
    private readonly rig: Rig,
    readonly user: User,
    readonly id: string,
  ) {}

  send(text: string) {
    return this.rig.engine.sessions.send(this.user, this.id, { text });
  }

  async say(text: string): Promise<this> {
    await this.send(text);
    return this.settled();
  }

  /** Waits until no worker has anything left to do. */
  async settled(): Promise<this> {
    await expect.poll(async () => (await this.rig.store.sessions.find(this.id))?.jobId, { interval: 5 }).toBeNull();
    return this;
  }

  session() {
    return this.rig.engine.sessions.get(operator, this.id);
  }

  async events(viewer = operator): Promise<SessionEvent[]> {
    const { sessions } = this.rig.engine;
    return allItems((cursor) => sessions.events(viewer, this.id, { after: Number(cursor ?? 0), limit: 100_000 }));
  }

  async dataOf<Type extends EventType>(type: Type, viewer = operator): Promise<EventData<Type>[]> {
    return (await this.events(viewer))
      .filter((event) => event.type === type)
      .map(({ data }) => data as EventData<Type>);
  }

  async replies(): Promise<string[]> {
    return (await this.dataOf('message.assistant', this.user)).map(({ text }) => text);
  }

  async failures(): Promise<string[]> {
    return (await this.dataOf('run.failed')).map(({ code }) => code);
  }

  async outcomes() {
    const calls = await allItems((cursor) => this.rig.store.calls.list({ sessionId: this.id, cursor, limit: 500 }));
    return calls.map(({ outcome }) => outcome);
  }

  async cards(): Promise<Approval[]> {
    return allItems((cursor) => this.rig.engine.approvals.list(operator, { sessionId: this.id, cursor, limit: 500 }));
  }

  /** The oldest open card. */
  async card(): Promise<Approval> {
    const card = (await this.cards()).find(({ status }) => status === 'pending');
    if (!card) throw new Error(`No card is open. Events: ${JSON.stringify(await this.events())}`);
    return card;
  }

  /** Decides the oldest open card, or the one given, and waits for what follows. */
  async decide(decision: Decision['decision'], options: Partial<Decision> & { by?: User; card?: Approval } = {}) {
    const { by = reviewer, card = await this.card(), ...fields } = options;
    const decided = await this.rig.engine.approvals.decide(by, card.id, {
      decision,
      digest: card.digest ?? '',
      ...fields,
    });
    await this.settled();
    return decided;
  }
}

/** One database for the file, emptied after each test. Any test fails if a model request was malformed or unexpected. */
export function useRig(): Rig {
  const rig = new Rig();
  beforeAll(async () => {
    rig.store = await Store.open(await anyDatabase(), (error) => void rig.logs.push(String(error)));
  });
  beforeEach(async () => {
    rig.logs = [];
    rig.model = await FakeModel.start();
  });
  afterEach(async () => {
    await rig.halt();
    await rig.model.close();
    const tables = [
      'sessions',
      'holds',
      'memories',
      'studies',
      'dry_run_costs',
      'daily_usage',
      'rate_limits',
      'settings',
    ].map((name) => `countersign.${name}`);
    for (const table of [...tables, 'countersign_jobs.job']) await rig.store.database.rows(`DELETE FROM ${table}`);
    expect(rig.model.faults).toEqual([]);
  });
  afterAll(() => rig.store.close());
  return rig;
}

/** A promise that the test resolves. */
export function latch<Value = void>() {
  let open!: (value: Value) => void;
  const opened = new Promise<Value>((resolve) => (open = resolve));
  return { open, opened };
}
