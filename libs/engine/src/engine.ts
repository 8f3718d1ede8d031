import { ConfigError, type Settings, workflowOf } from '@app/config';
import type { Store } from '@app/store';
import { ApprovalService } from './approvals/approval.service.js';
import { AuditService } from './audit/audit.service.js';
import { ErasureService } from './data/erasure.service.js';
import { HoldService } from './gate/hold.service.js';
import type { Blueprint } from './graph/blueprint.js';
import { MonitoringService } from './monitoring/monitoring.service.js';
import { AccountService } from './identity/account.service.js';
import { KeyService } from './identity/key.service.js';
import { SignInService } from './identity/sign-in.service.js';
import type { Log } from './log.js';
import { MemoryService } from './memory/memory.service.js';
import { Models } from './models/models.js';
import { Runtime } from './runtime.js';
import { SessionService } from './sessions/session.service.js';
import { TakeoverService } from './sessions/takeover.service.js';
import type { Signals } from './signals.js';
import { DeliveryService } from './webhooks/delivery.service.js';
import { Worker } from './worker/worker.js';

/** Rejects with a `ConfigError` if an agent's model has no key, or has no price although a limit is on cost. */
export async function checkModels({ settings, graph }: Blueprint): Promise<void> {
  const models = new Models(settings);
  const limitsCost = settings.limits.maxCost !== undefined || settings.limits.costPerDay !== undefined;
  const summariser = settings.memory.working?.model;
  const thinkers = [...graph.agents.values()].filter((agent) => !workflowOf(agent));
  for (const agent of summariser ? [...thinkers, { name: 'Summary', model: summariser }] : thinkers) {
    const unpriced = (await models.targetsFor(agent)).find(({ label }) => !settings.prices.has(label));
    if (unpriced && limitsCost)
      throw new ConfigError(`A limit on cost needs the price of "${unpriced.label}". Add it to \`prices\`.`);
  }
}

/** Countersign without a transport. Each service checks what its caller may do, so every transport has the same rules. */
export class Engine {
  readonly sessions: SessionService;
  readonly takeovers: TakeoverService;
  readonly approvals: ApprovalService;
  readonly holds: HoldService;
  readonly deliveries: DeliveryService;
  readonly audit: AuditService;
  readonly erasure: ErasureService;
  readonly memories: MemoryService;
  readonly monitoring: MonitoringService;
  readonly accounts: AccountService;
  readonly keys: KeyService;
  readonly signIns: SignInService;
  readonly signals: Signals;
  readonly settings: Settings;
  private readonly runtime: Runtime;
  private worker: Worker | undefined;

  constructor(
    blueprint: Blueprint,
    readonly store: Store,
    readonly log: Log,
  ) {
    const runtime = (this.runtime = new Runtime(blueprint, store, log));
    this.sessions = new SessionService(runtime);
    this.takeovers = new TakeoverService(runtime);
    this.approvals = new ApprovalService(runtime);
    this.holds = new HoldService(runtime);
    this.deliveries = new DeliveryService(runtime);
    this.audit = new AuditService(runtime);
    this.erasure = new ErasureService(runtime);
    this.memories = new MemoryService(runtime);
    this.monitoring = new MonitoringService(runtime);
    this.accounts = new AccountService(runtime);
    this.keys = new KeyService(runtime);
    this.signIns = new SignInService(runtime);
    this.signals = runtime.signals;
    this.settings = runtime.settings;
  }

  get isWorking(): boolean {
    return this.worker !== undefined;
  }

  startWorker(): void {
    this.worker ??= new Worker(this.runtime);
  }

  async stopWorker(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    await worker?.stop();
  }
}
