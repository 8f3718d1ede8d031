import type { MigrationInterface, QueryRunner } from 'typeorm';

const CHANGES = `
ALTER TABLE countersign.sessions
  ADD entry text, ADD input json, ADD "clientKey" text COLLATE "C", ADD "unreadSeq" integer;
CREATE UNIQUE INDEX sessions_by_client_key ON countersign.sessions ("clientKey") WHERE "clientKey" IS NOT NULL;

ALTER TABLE countersign.calls ADD deferral json;
ALTER TABLE countersign.messages ADD files jsonb;

CREATE TABLE countersign.files (
  id text COLLATE "C" NOT NULL,
  "sessionId" text COLLATE "C" NOT NULL,
  name text NOT NULL,
  type text NOT NULL,
  size integer NOT NULL,
  bytes bytea NOT NULL,
  "createdAt" timestamptz NOT NULL,
  "expiresAt" timestamptz,
  PRIMARY KEY (id),
  CONSTRAINT files_session FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE
);
-- Photos and PDFs are compressed already.
ALTER TABLE countersign.files ALTER bytes SET STORAGE EXTERNAL;
CREATE INDEX files_by_session ON countersign.files ("sessionId");
CREATE INDEX files_unsent ON countersign.files ("expiresAt") WHERE "expiresAt" IS NOT NULL;
`;

export class Conversations1798588800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(CHANGES);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('To go back, import an export that the earlier release made.'));
  }
}
