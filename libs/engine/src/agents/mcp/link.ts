import { EventEmitter } from 'node:events';
import type { MCPServer } from '@openai/agents';
import { ConfigError } from '@app/config';
import { within } from '../../base/timeout.js';
import { mcpPublicName } from '../../sdk/internals.js';
import type { Outage } from '../../state/outages.js';
import { Connection } from './connection.js';
import { causeOf } from './failures.js';
import { inKnownOrder, type ListedTool, type Listing } from './listing.js';

const CHECK_EVERY_MS = 10_000;
const TICK_MS = 250;
/** How long start-up or a call waits for a server whose own time-outs are longer. */
const PATIENCE_MS = 20_000;
/** A server that is down is tried for a call only if it last failed this fast, so that one which hangs delays nothing. */
const QUICK_MS = 1000;
/** For a builder's own class of server, which may have no time-out. */
const GIVE_UP_MS = 300_000;
const CLOSE_MS = 5000;

/** Makes a listing the link's own, or rejects with a `ConfigError` if the config cannot use it. */
export type Adopt = (link: McpLink, next: (current: Listing | undefined) => Listing) => Promise<void>;

/** One MCP server as this node sees it: whether it is up, and the tools that it is known to have. */
export class McpLink extends EventEmitter<{ status: []; listed: []; lost: [problem: string] }> {
  /** Without the credentials that a name made from a URL can hold. */
  readonly name: string;
  readonly connection: Connection;
  /** It outlasts an outage. Undefined until the server has first answered. */
  listing: Listing | undefined;
  /** Why the server is down. */
  problem: string | undefined = 'It has not been asked yet';
  /** Set while it is down only because the config does not fit its tools. */
  mistake: ConfigError | undefined;
  /** When it went up or down. */
  since = new Date().toISOString();
  private checking: Promise<void> | undefined;
  private ticker: NodeJS.Timeout | undefined;
  private dueAt = 0;
  private failedQuickly = true;

  constructor(
    readonly server: MCPServer,
    private readonly adopt: Adopt,
  ) {
    super();
    this.name = mcpPublicName(server.name);
    this.connection = new Connection(server, (error) => this.emit('lost', causeOf(error)));
  }

  /** Connects, and from then on keeps watch. A server that is down does not make it reject. */
  open(): Promise<void> {
    this.ticker = setInterval(() => performance.now() >= this.dueAt && void this.check(), TICK_MS).unref();
    return this.checkPatiently();
  }

  /** Undefined when the server has just answered. To get there, it is initialised or started again if need be. */
  async outage(): Promise<Outage | undefined> {
    const isWorthAsking = this.problem === undefined || (this.failedQuickly && !this.connection.isProcess);
    if (isWorthAsking) await this.checkPatiently();
    return this.problem === undefined ? undefined : { server: this.name, problem: this.problem };
  }

  /** Takes in the tools that were stored earlier: whole while the server has not answered, and else for their order. */
  recall(stored: ListedTool[]): Promise<void> {
    return this.adopt(this, (current) =>
      current?.isLive ? { ...current, tools: inKnownOrder(current.tools, stored) } : { tools: stored, isLive: false },
    );
  }

  async close(): Promise<void> {
    clearInterval(this.ticker);
    this.removeAllListeners();
    await this.connection.close();
    // A check that was starting a process ends it. One that waits on the network leaves nothing behind.
    if (this.connection.isProcess) await Promise.allSettled([within(CLOSE_MS, 'Closing', () => this.checking)]);
  }

  private checkPatiently(): Promise<void> {
    return within(PATIENCE_MS, 'Its answer', () => this.check()).catch((error: unknown) => this.fail(error, false));
  }

  /** Never rejects. Those who ask during a check share it. */
  private check(): Promise<void> {
    this.checking ??= this.checkNow().finally(() => {
      this.checking = undefined;
      const hasAnswered = this.problem === undefined || this.mistake !== undefined;
      this.dueAt = performance.now() + (hasAnswered ? CHECK_EVERY_MS : this.connection.pauseMs);
    });
    return this.checking;
  }

  private async checkNow(): Promise<void> {
    const started = performance.now();
    try {
      const listed = await within(GIVE_UP_MS, 'Its answer', () => this.connection.list(this.problem === undefined));
      const before = this.listing;
      await this.adopt(this, (current) => ({ tools: inKnownOrder(listed, current?.tools ?? []), isLive: true }));
      if (this.listing !== before) this.emit('listed');
      this.mistake = undefined;
      this.report(undefined);
    } catch (error) {
      this.fail(error, performance.now() - started < QUICK_MS);
    }
  }

  private fail(error: unknown, quickly: boolean): void {
    this.failedQuickly = quickly;
    this.mistake = error instanceof ConfigError ? error : undefined;
    this.report(causeOf(error));
  }

  private report(problem: string | undefined): void {
    const hasTurned = (problem === undefined) !== (this.problem === undefined);
    this.problem = problem;
    if (!hasTurned) return;
    this.since = new Date().toISOString();
    this.emit('status');
  }
}
