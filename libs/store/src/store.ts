import { type AppNames, checkApp, claimForApp } from './app-name.js';
import type { Database, DatabaseLocation, ErrorReporter } from './database/database.js';
import { fitToSchema, migrate } from './database/migrate.js';
import { openDatabase } from './database/open.js';
import { Journal } from './journal/journal.js';
import { Queue } from './queue/queue.js';
import { ApprovalRepository } from './repositories/approval.repository.js';
import { CallRepository } from './repositories/call.repository.js';
import { CaseSourceRepository } from './repositories/case-source.repository.js';
import { DeliveryRepository } from './repositories/delivery.repository.js';
import { DryRunCostRepository } from './repositories/dry-run-cost.repository.js';
import { Eraser } from './repositories/eraser.js';
import { EventRepository } from './repositories/event.repository.js';
import { FileRepository } from './repositories/file.repository.js';
import { HoldRepository } from './repositories/hold.repository.js';
import { ListingRepository } from './repositories/listing.repository.js';
import { MemoryRepository } from './repositories/memory.repository.js';
import { NodeRepository } from './repositories/node.repository.js';
import { RateLimits, type SharedRateLimiter } from './repositories/rate-limits.js';
import { SessionRepository } from './repositories/session.repository.js';
import { RunRepository } from './repositories/run.repository.js';
import { StatisticsRepository } from './repositories/statistics.repository.js';
import { EvalJobRepository } from './repositories/eval-job.repository.js';
import { AccountRepository } from './repositories/account.repository.js';
import { CredentialRepository } from './repositories/credential.repository.js';
import { SearchIndexer } from './search/indexer.js';
import { TotalsBuilder } from './statistics/totals-builder.js';

export type { SharedRateLimiter };

/** Everything that is kept. Sessions change through `journal`; the repositories read, and keep what is not a session's. */
export class Store {
  readonly queue: Queue;
  readonly journal: Journal;
  readonly sessions: SessionRepository;
  readonly approvals: ApprovalRepository;
  readonly calls: CallRepository;
  readonly events: EventRepository;
  readonly files: FileRepository;
  readonly holds: HoldRepository;
  readonly listings: ListingRepository;
  readonly nodes: NodeRepository;
  readonly rateLimits: RateLimits;
  readonly deliveries: DeliveryRepository;
  readonly runs: RunRepository;
  readonly statistics: StatisticsRepository;
  readonly totals: TotalsBuilder;
  readonly accounts: AccountRepository;
  readonly credentials: CredentialRepository;
  readonly memories: MemoryRepository;
  readonly caseSources: CaseSourceRepository;
  readonly evalJobs: EvalJobRepository;
  readonly dryRunCosts: DryRunCostRepository;
  readonly eraser: Eraser;
  private readonly indexer: SearchIndexer;

  private constructor(readonly database: Database) {
    this.queue = new Queue(database);
    this.journal = new Journal(database, this.queue);
    this.sessions = new SessionRepository(database);
    this.approvals = new ApprovalRepository(database);
    this.calls = new CallRepository(database);
    this.events = new EventRepository(database);
    this.files = new FileRepository(database);
    this.holds = new HoldRepository(database);
    this.listings = new ListingRepository(database);
    this.nodes = new NodeRepository(database);
    this.rateLimits = new RateLimits(database);
    this.deliveries = new DeliveryRepository(database, this.queue);
    this.runs = new RunRepository(database);
    this.statistics = new StatisticsRepository(database);
    this.totals = new TotalsBuilder(database);
    this.accounts = new AccountRepository(database);
    this.credentials = new CredentialRepository(database);
    this.memories = new MemoryRepository(database);
    this.caseSources = new CaseSourceRepository(database);
    this.evalJobs = new EvalJobRepository(database, this.queue);
    this.dryRunCosts = new DryRunCostRepository(database);
    this.eraser = new Eraser(database);
    this.indexer = new SearchIndexer(database);
  }

  /** Migrates the database and starts the queue. Given a config's `names`, it first refuses another app's database. */
  static open(location: DatabaseLocation, report: ErrorReporter, names?: AppNames): Promise<Store> {
    return Store.prepared(location, report, async ({ database, journal, queue, indexer }) => {
      if (names) await checkApp(database, names);
      await migrate(database);
      if (names) await claimForApp(database, names);
      await journal.start();
      await queue.start();
      await indexer.start();
    });
  }

  /** Changes nothing, even if an earlier release wrote the database. */
  static openToRead(location: DatabaseLocation, report: ErrorReporter, names?: AppNames): Promise<Store> {
    return Store.prepared(location, report, async ({ database }) => {
      if (names) await checkApp(database, names);
      await fitToSchema(database);
    });
  }

  private static async prepared(
    location: DatabaseLocation,
    report: ErrorReporter,
    prepare: (store: Store) => Promise<void>,
  ): Promise<Store> {
    const store = new Store(await openDatabase(location, report));
    try {
      await prepare(store);
      return store;
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  /** Rejects when the database does not answer. */
  async ping(): Promise<void> {
    await this.database.rows('SELECT 1');
  }

  async close(): Promise<void> {
    await this.indexer.stop();
    await this.queue.stop();
    await this.database.close();
  }
}
