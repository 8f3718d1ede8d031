import { once } from 'node:events';
import pLimit, { type LimitFunction } from 'p-limit';
import { type Runtime, within } from '@app/engine';
import type { DeliveryJob, DeliveryRow } from '@app/store';
import { type Channel, type Needless, SlowDown } from './channel.js';
import { inMs, progressAfter } from './retries.js';

/** Beyond this, a place's deliveries wait in the database, and leave the node's room for jobs to the other places. */
const MAX_IN_LANE = 250;
const FULL_LANE_MS = 5000;
const SLOW_MS = 20_000;
/** Slack's client tries again by itself for half an hour. An attempt of ours beside that would post twice. */
const PATIENCE_MS = 40 * 60_000;

/** The deliveries to one place that this node has in hand. */
interface Lane {
  turns: LimitFunction;
  pausedUntil: number;
}

/** Makes the attempts. Each place has a lane of its own, so one that is down or slow delays no other. */
export class Courier {
  private readonly lanes = new Map<string, Lane>();
  private readonly stopping = new AbortController();

  constructor(
    private readonly runtime: Pick<Runtime, 'store' | 'log'>,
    private readonly channelOf: (delivery: DeliveryRow) => Channel,
  ) {}

  stop(): void {
    this.stopping.abort();
  }

  async deliver(job: DeliveryJob): Promise<void> {
    const delivery = await this.dueFor(job);
    if (!delivery) return;
    const lane = this.laneOf(delivery);
    if (lane.turns.pendingCount >= MAX_IN_LANE) return this.putOff(delivery, job, FULL_LANE_MS);
    await lane.turns(async () => {
      while (lane.pausedUntil > Date.now() && !this.stopping.signal.aborted)
        await this.pause(lane.pausedUntil - Date.now());
      const current = await this.dueFor(job);
      if (!current) return;
      await (this.stopping.signal.aborted ? this.putOff(current, job, 0) : this.attempt(current, job, lane));
    });
  }

  private async dueFor({ id, data, lost }: DeliveryJob): Promise<DeliveryRow | undefined> {
    const delivery = await this.runtime.store.deliveries.find(data.deliveryId);
    return delivery?.jobId === id && !lost.aborted ? delivery : undefined;
  }

  private laneOf(delivery: DeliveryRow): Lane {
    const place = delivery.channel === 'email' ? 'email' : delivery.url;
    const lane = this.lanes.get(place) ?? { turns: pLimit(this.channelOf(delivery).width), pausedUntil: 0 };
    this.lanes.set(place, lane);
    return lane;
  }

  private async attempt(delivery: DeliveryRow, job: DeliveryJob, lane: Lane): Promise<void> {
    const { store, log } = this.runtime;
    const { isResend = false } = job.data;
    let outcome: Needless | 'abandoned' | undefined;
    try {
      outcome = await this.sendPatiently(delivery, job);
    } catch (error) {
      if (error instanceof SlowDown) {
        lane.pausedUntil = Date.now() + error.ms;
        return this.putOff(delivery, job, error.ms);
      }
      const progress = progressAfter(delivery, isResend, { error });
      const { channel, id: deliveryId } = delivery;
      if (progress.status === 'failed')
        log.warn({ deliveryId, channel, lastError: progress.lastError }, 'A delivery was given up.');
      await store.deliveries.advance(delivery, progress);
      return;
    }
    if (outcome === 'abandoned') await this.putOff(delivery, job, 0);
    else if (!outcome) await store.deliveries.advance(delivery, progressAfter(delivery, isResend));
    else await this.drop(delivery, outcome);
  }

  private async drop(delivery: DeliveryRow, { because }: Needless): Promise<void> {
    const { deliveries } = this.runtime.store;
    // Most answers are seen in time, and a list of the mails that were never needed would bury the rest.
    if (delivery.attempts === 0) return deliveries.remove(delivery);
    const ending = delivery.deliveredAt
      ? ({ status: 'delivered', lastError: `Not sent again. ${because}` } as const)
      : ({ status: 'skipped', lastError: because } as const);
    await deliveries.advance(delivery, { ...ending, nextAttemptAt: null });
  }

  private async sendPatiently(delivery: DeliveryRow, job: DeliveryJob): Promise<Needless | 'abandoned' | undefined> {
    const sending = this.channelOf(delivery).send(delivery, { isFirst: delivery.attempts === 0 && job.attempt === 0 });
    const isPrompt = await within(SLOW_MS, 'The channel', () => Promise.allSettled([sending])).then(
      () => true,
      () => false,
    );
    if (isPrompt) return sending;
    await this.runtime.store.deliveries.complain(delivery, `No answer in ${SLOW_MS / 1000} s. The attempt goes on.`);
    const ended = new AbortController();
    const abandoned = this.pause(PATIENCE_MS, ended.signal).then(() => {
      if (this.stopping.signal.aborted || ended.signal.aborted) return 'abandoned' as const;
      throw new Error(`No answer in ${PATIENCE_MS / 60_000} minutes.`);
    });
    return Promise.race([sending, abandoned]).finally(() => ended.abort());
  }

  /** Ends early when the node stops. */
  private async pause(ms: number, ...others: AbortSignal[]): Promise<void> {
    const timeIsUp = new AbortController();
    const timer = setTimeout(() => timeIsUp.abort(), ms);
    const over = AbortSignal.any([this.stopping.signal, timeIsUp.signal, ...others]);
    if (!over.aborted) await once(over, 'abort');
    clearTimeout(timer);
  }

  private async putOff(delivery: DeliveryRow, { data }: DeliveryJob, ms: number): Promise<void> {
    await this.runtime.store.deliveries.advance(delivery, { nextAttemptAt: inMs(ms) }, data.isResend);
  }
}
