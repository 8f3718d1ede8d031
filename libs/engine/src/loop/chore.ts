/** Work that a node does at start-up and then at intervals, one round at a time. `work` must not reject. */
export class Chore {
  private readonly stopping = new AbortController();
  private readonly timer: NodeJS.Timeout;
  private round: Promise<void>;

  constructor(intervalMs: number, work: (stopping: AbortSignal) => Promise<void>) {
    this.round = work(this.stopping.signal);
    this.timer = setInterval(() => {
      this.round = this.round.then(() => work(this.stopping.signal));
    }, intervalMs);
  }

  stop(): Promise<void> {
    this.stopping.abort();
    clearInterval(this.timer);
    return this.round;
  }
}
