import { AsyncResource } from 'node:async_hooks';
import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { ConfigError } from '@app/config';
import type { SessionEvent } from '@app/protocol';
import type { RunningNode } from '../node.js';
import { appLog } from './app-log.js';

/**
 * The node, as the app's services see it. It depends on nothing, so a service that the config's tools use can itself
 * inject `CountersignService`.
 */
@Injectable()
export class NodeHandle {
  /** Each event that this node has stored. */
  readonly events = new EventEmitter<{ event: [SessionEvent] }>().setMaxListeners(0);
  readonly log = appLog();
  private start: (() => Promise<RunningNode>) | undefined;
  private started: Promise<RunningNode> | undefined;
  private isStopped = false;
  private mayWork = false;

  startWith(start: () => Promise<RunningNode>): void {
    if (this.start) throw new ConfigError('CountersignModule is imported twice. Import it once, in any one module.');
    // Bound, since its first use may be within a request, whose context every job would inherit.
    this.start = AsyncResource.bind(async () => {
      const node = await start();
      if (this.mayWork) node.beginWork();
      return node;
    });
  }

  /** Starts the node if it has not started. */
  async node(): Promise<RunningNode> {
    if (this.isStopped) throw new Error('The app has closed.');
    if (!this.start) throw new Error('Countersign cannot be used before the app has built its providers.');
    return (this.started ??= this.start());
  }

  /** Tools use the app's services, so no job is taken until those have been initialised. */
  async allowWork(): Promise<void> {
    this.mayWork = true;
    (await this.started)?.beginWork();
  }

  /** Work that is draining may still use the service. */
  async stop(): Promise<void> {
    // Whoever started it has the error of a start that failed.
    const [outcome] = await Promise.allSettled([this.started]);
    if (outcome.status === 'fulfilled' && outcome.value && !this.isStopped) {
      this.log.info({}, 'Finishing the steps in hand.');
      await outcome.value.stop();
    }
    this.isStopped = true;
  }
}
