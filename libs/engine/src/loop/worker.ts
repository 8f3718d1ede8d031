import type { Consumer, DeliveryJob, Job, QueueName, SessionState } from '@app/store';
import type { Change } from '../base/signals.js';
import { BRIEF_MS } from '../models/retry.js';
import { chargeInVain } from '../runtime/budget.js';
import type { Capability } from '../runtime/capability.js';
import type { Runtime } from '../runtime/runtime.js';
import { wakeTimeOf } from '../state/delays.js';
import { advance, type Node } from './advance.js';
import { Advisor } from './advisor.js';
import { Chore } from './chore.js';
import { JobLease, Superseded } from './job-lease.js';
import { Peers } from './peers.js';
import { sweep } from './retention.js';
import { fireTimer } from './timers.js';

/** A job spends its time waiting for a model, a tool or its turn at a channel, so a node can hold many. */
const CONCURRENCY = { advance: 1000, timer: 20, advice: 4, deliveries: 5000 };
const SWEEP_MS = 3_600_000;
const TOTALS_MS = 300_000;

/** Takes this node's share of the jobs. */
export class Worker {
  private readonly consumers: Partial<Record<QueueName, Consumer>>;
  private readonly leases = new Set<JobLease>();
  private readonly chores: Chore[];
  private readonly peers: Peers;
  private readonly advisor: Advisor | undefined;
  private readonly node: Node = {
    isStopping: () => this.isStopping,
    shouldLeave: (state) => this.peers.canDoBetter(state),
  };
  private isStopping = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly capabilities: Capability[],
  ) {
    const { queue } = runtime.store;
    this.peers = new Peers(runtime);
    const advisor = (this.advisor = runtime.settings.advisor && new Advisor(runtime, runtime.settings.advisor));
    const deliver = (job: DeliveryJob): Promise<void> => runtime.outbox.deliver(job);
    this.consumers = {
      ...(advisor && { advice: queue.consume('advice', CONCURRENCY.advice, (job) => advisor.advise(job)) }),
      advance: queue.consume('advance', CONCURRENCY.advance, (job) => this.work(job)),
      timer: queue.consume('timer', CONCURRENCY.timer, (job) => fireTimer(runtime, job)),
      webhook: queue.consume('webhook', CONCURRENCY.deliveries, deliver),
      notify: queue.consume('notify', CONCURRENCY.deliveries, deliver),
    };
    this.chores = [
      new Chore(SWEEP_MS, (stopping) => sweep(runtime, stopping)),
      new Chore(TOTALS_MS, (stopping) =>
        runtime.store.totals
          .catchUp(stopping)
          .catch((error: unknown) =>
            runtime.log.error({ err: error }, 'The totals for statistics could not be updated.'),
          ),
      ),
    ];
    runtime.signals.on('change', this.onChange);
  }

  /** Finishes the steps in hand, and leaves what follows them in the queue. */
  async stop(): Promise<void> {
    this.isStopping = true;
    this.advisor?.stop();
    this.runtime.outbox.stop?.();
    await Promise.all([...Object.values(this.consumers), ...this.chores, this.peers].map((part) => part.stop()));
    this.runtime.signals.off('change', this.onChange);
  }

  private readonly onChange = ({ sessionId, queues, cancelledRuns, stoppedCalls = [] }: Change): void => {
    for (const queue of queues) this.consumers[queue]?.wake();
    const calledOff = [...cancelledRuns, ...stoppedCalls];
    if (calledOff.length === 0) return;
    for (const lease of this.leases) if (lease.job.data.sessionId === sessionId) lease.callOff(calledOff);
  };

  /** A poll would find the job too, but would double a short pause. */
  private wakeOnTime(state: SessionState): void {
    const pause = Date.parse(wakeTimeOf(state) ?? '') - Date.now();
    if (pause <= BRIEF_MS) setTimeout(() => this.consumers.advance?.wake(), Math.max(pause, 0) + 10).unref();
  }

  private async work(job: Job<'advance'>): Promise<void> {
    const state = await this.runtime.store.journal.load(job.data.sessionId);
    if (state?.session.jobId !== job.id) return;
    const lease = new JobLease(this.runtime, this.capabilities, job, state);
    this.leases.add(lease);
    try {
      await lease.callbacks.enclose(() => advance(lease, this.node));
      this.wakeOnTime(lease.state);
    } catch (error) {
      if (!(error instanceof Superseded)) throw error;
      const { charges } = lease.callbacks;
      // A worker whose session was taken over stores nothing.
      if (lease.wasCalledOff && charges.length > 0)
        await this.runtime.commit(lease.state, (draft) => chargeInVain(draft, charges));
    } finally {
      this.leases.delete(lease);
    }
  }
}
