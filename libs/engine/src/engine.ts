import type { Settings } from '@app/config';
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
import { LessonService } from './lessons/lesson.service.js';
import type { Log } from './log.js';
import { followMcpServers } from './mcp/follow.js';
import { MemoryService } from './memory/memory.service.js';
import { Runtime } from './runtime.js';
import { AnswerDrafts } from './sessions/answer-drafts.js';
import { SessionService } from './sessions/session.service.js';
import { TakeoverService } from './sessions/takeover.service.js';
import type { Signals } from './signals.js';
import { DeliveryService } from './webhooks/delivery.service.js';
import { Worker } from './worker/worker.js';

/** Countersign without a transport. Each service checks what its caller may do, so every transport has the same rules. */
export class Engine {
  readonly sessions: SessionService;
  readonly takeovers: TakeoverService;
  readonly approvals: ApprovalService;
  readonly holds: HoldService;
  readonly deliveries: DeliveryService;
  readonly audit: AuditService;
  readonly erasure: ErasureService;
  readonly lessons: LessonService;
  readonly memories: MemoryService;
  readonly monitoring: MonitoringService;
  readonly accounts: AccountService;
  readonly keys: KeyService;
  readonly signIns: SignInService;
  readonly drafts: AnswerDrafts;
  readonly signals: Signals;
  readonly settings: Settings;
  private readonly runtime: Runtime;
  private worker: Worker | undefined;

  constructor(
    readonly blueprint: Blueprint,
    readonly store: Store,
    readonly log: Log,
  ) {
    const runtime = (this.runtime = new Runtime(blueprint, store, log));
    this.drafts = new AnswerDrafts(runtime.signals);
    this.sessions = new SessionService(runtime, this.drafts);
    this.takeovers = new TakeoverService(runtime);
    this.approvals = new ApprovalService(runtime);
    this.holds = new HoldService(runtime);
    this.deliveries = new DeliveryService(runtime);
    this.audit = new AuditService(runtime);
    this.erasure = new ErasureService(runtime);
    this.lessons = new LessonService(runtime);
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

  /** Call once, before any work is taken. */
  async prepare(): Promise<void> {
    await followMcpServers(this.runtime);
    await this.holds.followRenames();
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
