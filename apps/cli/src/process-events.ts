import { blame, currentCulprit, type Log } from '@app/engine';

/** The end of a node: it drains, and exits in any case once the time allowed has passed. */
export class Shutdown {
  /** Resolves when the node is to drain. */
  readonly begun: Promise<void>;
  private announce = (): void => {};

  constructor(
    private readonly log: Log,
    private readonly timeoutMs: number,
  ) {
    this.begun = new Promise((resolve) => (this.announce = resolve));
  }

  begin(): void {
    setTimeout(() => this.giveUp(), this.timeoutMs);
    this.announce();
  }

  giveUp(): never {
    this.log.warn({ timeoutMs: this.timeoutMs }, 'Stopping with steps unfinished. They go on as after a crash.');
    process.exit(1);
  }
}

/** Takes the signals from the SDK, whose own listeners would end the process at once. */
export function stopOnSignals(shutdown: Shutdown): void {
  let isStopping = false;
  for (const signal of ['SIGTERM', 'SIGINT'] as const) {
    process.on(signal, () => {
      // Ctrl-C under `npm start` arrives more than once, so a repeat counts only after a moment.
      if (isStopping) shutdown.giveUp();
      setTimeout(() => (isStopping = true), 1000);
      shutdown.begin();
    });
  }
}

/** What one session's code has left behind must not take every other session down with it. */
export function containStrayErrors(log: Log, shutdown: Shutdown): void {
  // It ends no call: a tool may well start something whose failure it does not care about.
  process.on('unhandledRejection', (error) =>
    log.error({ err: error, ...currentCulprit() }, 'A promise was rejected and nothing handled it.'),
  );
  process.on('uncaughtException', (error) => {
    const culprit = blame(error);
    if (culprit) return log.error({ err: error, ...culprit }, 'Your code threw an error that nothing caught.');
    log.error({ err: error }, 'An error that nothing caught has no known source. The node drains, and then exits.');
    process.exitCode = 1;
    shutdown.begin();
  });
}
