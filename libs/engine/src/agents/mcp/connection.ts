import { type MCPServer, MCPServerStdio } from '@openai/agents';
import { failCallsWhoseStreamEnds } from '../../sdk/mcp-streams.js';
import { isBrokenOff, isSessionGone, isTimeout, isUnreachable } from './failures.js';
import type { ListedTool } from './listing.js';

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;
/** A connection that lasted this long starts the back-off afresh. */
const STABLE_MS = 60_000;
/** A restart that is due within this time is waited for, so that the call which found the process dead can go on. */
const SHORT_PAUSE_MS = 2000;

/** The life of one server's session or process: when it is made again, and when it must be left alone. */
export class Connection {
  /** Whether to connect is to start a process, which must keep to the back-off however much it is wanted. */
  readonly isProcess: boolean;
  /** The config may have connected it, and the SDK has no way to ask but to use it. */
  private mayBeOpen = true;
  private isClosed = false;
  private callsInFlight = 0;
  private tries = 0;
  private triedAt = -Infinity;

  constructor(
    private readonly server: MCPServer,
    private readonly onLost: (error: unknown) => void,
  ) {
    this.isProcess = server instanceof MCPServerStdio;
  }

  get isOpen(): boolean {
    return this.mayBeOpen && !this.isClosed;
  }

  /** What is left of the back-off. */
  get pauseMs(): number {
    const pause = Math.min(FIRST_PAUSE_MS * 2 ** (this.tries - 1), LONGEST_PAUSE_MS);
    return Math.max(0, this.triedAt + pause - performance.now());
  }

  /** Asks the server for its tools, on a new connection if the old one is of no use. Use one at a time. */
  async list(wasUp: boolean): Promise<ListedTool[]> {
    if (this.mayBeOpen) {
      try {
        return await this.listAfresh();
      } catch (error) {
        if (!this.shouldReplace(error, wasUp)) {
          this.countTry();
          throw error;
        }
        this.mayBeOpen = false;
        if (wasUp) this.onLost(error);
      }
    }
    if (this.isProcess) {
      if (this.pauseMs > SHORT_PAUSE_MS) throw new Error('Its process keeps ending, and will be started after a pause');
      await new Promise((wake) => setTimeout(wake, this.pauseMs));
    }
    const isFirst = this.tries === 0;
    this.countTry();
    await this.reconnect(isFirst);
    return this.listAfresh();
  }

  /** While `call` is under way, the connection is not replaced unless it is known to be lost. */
  async carry<Result>(call: () => Promise<Result>): Promise<Result> {
    failCallsWhoseStreamEnds(this.server);
    this.callsInFlight += 1;
    try {
      return await call();
    } finally {
      this.callsInFlight -= 1;
    }
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.server.close();
  }

  private async listAfresh(): Promise<ListedTool[]> {
    if (this.server.cacheToolsList) await this.server.invalidateToolsCache();
    return this.server.listTools();
  }

  private shouldReplace(error: unknown, wasUp: boolean): boolean {
    if (isSessionGone(error) || (this.isProcess && isBrokenOff(error))) return true;
    // A server that is slow once may only be busy, and a session can outlast a network that is down.
    return this.callsInFlight === 0 && !isUnreachable(error) && !(wasUp && isTimeout(error));
  }

  private countTry(): void {
    const now = performance.now();
    this.tries = now - this.triedAt > STABLE_MS ? 1 : this.tries + 1;
    this.triedAt = now;
  }

  private async reconnect(isFirst: boolean): Promise<void> {
    // The SDK's `connect` would leave the last process running. A builder's own class may not expect an early `close`.
    if (this.isProcess || !isFirst) await this.server.close();
    if (!this.isClosed) await this.server.connect();
    if (this.isClosed) {
      await this.server.close();
      throw new Error('The node is stopping.');
    }
    this.mayBeOpen = true;
  }
}
