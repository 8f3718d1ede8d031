/** A session, and the rows that go when it does. */
export const SESSION_TABLES = `
CREATE TABLE countersign.sessions (
  id text COLLATE "C" NOT NULL,
  "userId" text NOT NULL,
  issuer text NOT NULL,
  "user" json NOT NULL,
  metadata json NOT NULL,
  agent text NOT NULL,
  status text NOT NULL,
  state json NOT NULL,
  rejections json NOT NULL,
  setups json NOT NULL,
  plans json NOT NULL,
  workflows json NOT NULL,
  "readUntrusted" boolean NOT NULL,
  "hasCards" boolean NOT NULL,
  operator json,
  attention json,
  "inputTokens" double precision NOT NULL,
  "outputTokens" double precision NOT NULL,
  cost double precision NOT NULL,
  seq integer NOT NULL,
  "historyLength" integer NOT NULL,
  "historyStart" integer NOT NULL,
  version integer NOT NULL,
  "jobId" text,
  epoch integer NOT NULL,
  "epochCommits" integer NOT NULL,
  crashes integer NOT NULL,
  "createdAt" timestamptz NOT NULL,
  "updatedAt" timestamptz NOT NULL,
  PRIMARY KEY (id)
);
CREATE INDEX sessions_needing_a_person ON countersign.sessions (id) WHERE attention IS NOT NULL;
CREATE INDEX sessions_by_status ON countersign.sessions (status, id) WHERE status <> 'idle';
CREATE INDEX sessions_by_user ON countersign.sessions ("userId", id);
CREATE TABLE countersign.approvals (
  id text COLLATE "C" NOT NULL,
  "sessionId" text COLLATE "C" NOT NULL,
  "userId" text NOT NULL,
  issuer text NOT NULL,
  "callId" text COLLATE "C",
  replaces text COLLATE "C",
  kind text NOT NULL,
  status text NOT NULL,
  revision integer NOT NULL,
  agent text NOT NULL,
  tool text,
  target text,
  arguments json,
  preview json,
  withheld json,
  edited boolean NOT NULL,
  digest text NOT NULL,
  action text NOT NULL,
  rule text,
  why text,
  roles json NOT NULL,
  approvals integer NOT NULL,
  escalation json,
  "expiresAt" timestamptz,
  votes json NOT NULL,
  claim json,
  schema json,
  sources json NOT NULL,
  earlier json NOT NULL,
  execution json NOT NULL,
  evidence json,
  "createdAt" timestamptz NOT NULL,
  "resolvedAt" timestamptz,
  PRIMARY KEY (id)
);
CREATE INDEX approvals_by_user ON countersign.approvals ("userId", id);
CREATE INDEX approvals_by_call ON countersign.approvals ("callId");
CREATE INDEX approvals_by_session ON countersign.approvals ("sessionId", status);
CREATE INDEX approvals_by_status ON countersign.approvals (status, id);
CREATE TABLE countersign.calls (
  id text COLLATE "C" NOT NULL,
  "sessionId" text COLLATE "C" NOT NULL,
  "runId" text COLLATE "C" NOT NULL,
  thread text COLLATE "C" NOT NULL,
  "wireId" text NOT NULL,
  kind text NOT NULL,
  agent text NOT NULL,
  tool text NOT NULL,
  target text,
  "argumentsText" text NOT NULL,
  arguments json,
  fingerprints json NOT NULL,
  status text NOT NULL,
  effect text,
  verdict json,
  gated json,
  "approvalId" text COLLATE "C",
  attempts integer NOT NULL,
  outcome text,
  result json,
  remarks json NOT NULL,
  told text NOT NULL,
  wakes boolean NOT NULL,
  "isCalledOff" boolean NOT NULL,
  "createdAt" timestamptz NOT NULL,
  PRIMARY KEY (id)
);
CREATE INDEX calls_live ON countersign.calls ("sessionId") WHERE told <> 'outcome';
CREATE INDEX calls_by_session ON countersign.calls ("sessionId", id);
CREATE TABLE countersign.deliveries (
  id text COLLATE "C" NOT NULL,
  "sessionId" text COLLATE "C" NOT NULL,
  url text NOT NULL,
  type text NOT NULL,
  body text NOT NULL,
  status text NOT NULL,
  attempts integer NOT NULL,
  "jobId" text,
  "lastError" text,
  "nextAttemptAt" timestamptz,
  "createdAt" timestamptz NOT NULL,
  PRIMARY KEY (id)
);
CREATE INDEX deliveries_by_session ON countersign.deliveries ("sessionId");
CREATE INDEX deliveries_by_status ON countersign.deliveries (status, id);
CREATE TABLE countersign.events (
  "sessionId" text COLLATE "C" NOT NULL,
  seq integer NOT NULL,
  "runId" text COLLATE "C",
  type text NOT NULL,
  at timestamptz NOT NULL,
  data json NOT NULL,
  PRIMARY KEY ("sessionId", seq)
);
CREATE INDEX events_by_time ON countersign.events (at, "sessionId", seq);
CREATE TABLE countersign.exchanges (
  "sessionId" text COLLATE "C" NOT NULL,
  seq integer NOT NULL,
  "setupSeq" integer NOT NULL,
  setup json,
  "historyLength" integer,
  input json NOT NULL,
  output json NOT NULL,
  PRIMARY KEY ("sessionId", seq)
);
CREATE TABLE countersign.history (
  "sessionId" text COLLATE "C" NOT NULL,
  "position" integer NOT NULL,
  thread text COLLATE "C" NOT NULL,
  "runId" text COLLATE "C",
  kind text NOT NULL,
  content json NOT NULL,
  PRIMARY KEY ("sessionId", "position")
);
CREATE TABLE countersign.messages (
  id text COLLATE "C" NOT NULL,
  "sessionId" text COLLATE "C" NOT NULL,
  seq integer NOT NULL,
  role text NOT NULL,
  text text NOT NULL,
  status text NOT NULL,
  "position" integer,
  cleared boolean NOT NULL,
  PRIMARY KEY (id)
);
CREATE INDEX messages_by_session ON countersign.messages ("sessionId", status);
CREATE TABLE countersign.runs (
  id text COLLATE "C" NOT NULL,
  "sessionId" text COLLATE "C" NOT NULL,
  thread text COLLATE "C" NOT NULL,
  "parentId" text COLLATE "C",
  "messageId" text COLLATE "C",
  agent text NOT NULL,
  status text NOT NULL,
  phase text NOT NULL,
  reply json,
  counters json NOT NULL,
  "historyStart" integer NOT NULL,
  recalled json NOT NULL,
  lessons json NOT NULL,
  "toolUsers" json NOT NULL,
  announced text,
  failure text,
  "createdAt" timestamptz NOT NULL,
  "endedAt" timestamptz,
  PRIMARY KEY (id)
);
CREATE INDEX runs_open ON countersign.runs ("sessionId") WHERE "endedAt" IS NULL;
CREATE INDEX runs_failed ON countersign.runs (failure, "sessionId") WHERE failure IS NOT NULL;
CREATE INDEX runs_by_session ON countersign.runs ("sessionId", id);
ALTER TABLE countersign.approvals ADD CONSTRAINT approvals_session
  FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE countersign.calls ADD CONSTRAINT calls_session
  FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE countersign.deliveries ADD CONSTRAINT deliveries_session
  FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE countersign.events ADD CONSTRAINT events_session
  FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE countersign.exchanges ADD CONSTRAINT exchanges_session
  FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE countersign.history ADD CONSTRAINT history_session
  FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE countersign.messages ADD CONSTRAINT messages_session
  FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE countersign.runs ADD CONSTRAINT runs_session
  FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
`;
