/** What belongs to no one session. */
export const SHARED_TABLES = `
CREATE TABLE countersign.accounts (
  id text COLLATE "C" NOT NULL,
  issuer text NOT NULL,
  subject text NOT NULL,
  email text,
  name text NOT NULL,
  roles json NOT NULL,
  "passwordHash" text,
  disabled boolean NOT NULL,
  "createdAt" timestamptz NOT NULL,
  PRIMARY KEY (id)
);
CREATE UNIQUE INDEX accounts_by_subject ON countersign.accounts (issuer, subject);
CREATE TABLE countersign.socket_io_attachments (
  id BIGSERIAL NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  payload bytea NOT NULL,
  PRIMARY KEY (id)
);
CREATE TABLE countersign.credentials (
  id text COLLATE "C" NOT NULL,
  kind text NOT NULL,
  hash text NOT NULL,
  "accountId" text COLLATE "C",
  "grant" json,
  "createdAt" timestamptz NOT NULL,
  "expiresAt" timestamptz,
  "revokedAt" timestamptz,
  PRIMARY KEY (id)
);
CREATE INDEX credentials_by_account ON countersign.credentials ("accountId");
CREATE UNIQUE INDEX credentials_by_hash ON countersign.credentials (hash);
CREATE TABLE countersign.daily_usage (
  "userId" text COLLATE "C" NOT NULL,
  issuer text COLLATE "C" NOT NULL,
  "day" date NOT NULL,
  tokens double precision NOT NULL,
  cost double precision NOT NULL,
  PRIMARY KEY ("userId", issuer, "day")
);
CREATE TABLE countersign.holds (
  tool text COLLATE "C" NOT NULL,
  reason text,
  "by" json NOT NULL,
  "createdAt" timestamptz NOT NULL,
  PRIMARY KEY (tool)
);
CREATE TABLE countersign.memories (
  id text COLLATE "C" NOT NULL,
  "userId" text NOT NULL,
  issuer text NOT NULL,
  text text NOT NULL,
  digest text NOT NULL,
  source json NOT NULL,
  words tsvector NOT NULL,
  embedding real[],
  "embeddedBy" text,
  "createdAt" timestamptz NOT NULL,
  PRIMARY KEY (id)
);
CREATE UNIQUE INDEX memories_by_text ON countersign.memories ("userId", issuer, digest);
CREATE TABLE countersign.rate_limits (
  key text COLLATE "C" NOT NULL,
  points integer NOT NULL,
  expire bigint,
  PRIMARY KEY (key)
);
CREATE TABLE countersign.settings (
  name text COLLATE "C" NOT NULL,
  value text NOT NULL,
  PRIMARY KEY (name)
);
CREATE TABLE countersign.studies (
  id text COLLATE "C" NOT NULL,
  kind text NOT NULL,
  status text NOT NULL,
  "by" json,
  problem text,
  evaluation json,
  learning json,
  "createdAt" timestamptz NOT NULL,
  PRIMARY KEY (id)
);
CREATE UNIQUE INDEX studies_running ON countersign.studies (kind) WHERE status = 'running';
ALTER TABLE countersign.credentials ADD CONSTRAINT credentials_account
  FOREIGN KEY ("accountId") REFERENCES countersign.accounts(id) ON DELETE CASCADE;
`;
