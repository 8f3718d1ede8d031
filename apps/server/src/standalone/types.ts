export interface CreateServerOptions {
  /** 0 picks a free one. Default: `PORT`, else 3000. */
  port?: number;
  /** Default: 127.0.0.1. */
  host?: string;
  /** A Postgres server. Default, unless `dataDir` is given: `COUNTERSIGN_DATABASE_URL`, else `DATABASE_URL`. */
  databaseUrl?: string;
  /** Where the embedded database lives, when there is no Postgres server. Default: `.countersign`. */
  dataDir?: string;
  /** Signs and checks tokens. Default: `COUNTERSIGN_SECRET`, else one that is made once and kept with the data. */
  secret?: string;
  /** This node's part in a cluster. Default: `both`. */
  role?: 'api' | 'worker' | 'both';
}

export interface CountersignServer {
  readonly url: string;
  /** The first admin's one-time link, if there was no admin at the start. It is printed nowhere. */
  readonly setupUrl?: string;
  /** A token that this deployment accepts. `expiresIn` is a duration such as `30m`; the default is `12h`. */
  signToken(user: { id: string; name?: string; roles?: string[] }, options?: { expiresIn?: string }): Promise<string>;
  /** Turns unready, finishes the steps in hand, and closes everything. Every call waits for the same end. */
  stop(): Promise<void>;
}
