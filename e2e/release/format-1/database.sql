
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA countersign;
CREATE SCHEMA countersign_jobs;
CREATE TYPE countersign_jobs.job_state AS ENUM (
    'created',
    'retry',
    'active',
    'completed',
    'cancelled',
    'failed'
);
CREATE FUNCTION countersign.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  IF TG_OP = 'DELETE' THEN
    IF NOT EXISTS (SELECT FROM countersign.sessions WHERE id = OLD."sessionId") THEN RETURN OLD; END IF;
  END IF;
  RAISE EXCEPTION 'countersign.% is append-only', TG_TABLE_NAME;
END $$;
CREATE FUNCTION countersign_jobs.create_queue(queue_name text, options jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $_$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN
      WITH q as (
        INSERT INTO countersign_jobs.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          notify,
          created_on,
          updated_on
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int,
          COALESCE((options->>'notify')::bool, false),
          countersign_jobs.job_now(),
          countersign_jobs.job_now()
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;
      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;
      EXECUTE format('CREATE TABLE countersign_jobs.%I (LIKE countersign_jobs.job INCLUDING DEFAULTS)', tablename);
      EXECUTE countersign_jobs.job_table_format($cmd$ALTER TABLE countersign_jobs.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE countersign_jobs.job_table_format($cmd$ALTER TABLE countersign_jobs.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES countersign_jobs.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE countersign_jobs.job_table_format($cmd$ALTER TABLE countersign_jobs.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES countersign_jobs.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE countersign_jobs.job_table_format($cmd$CREATE INDEX job_i11 ON countersign_jobs.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
      EXECUTE countersign_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON countersign_jobs.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE countersign_jobs.job_table_format($cmd$CREATE INDEX job_i7 ON countersign_jobs.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
      EXECUTE countersign_jobs.job_table_format($cmd$CREATE INDEX job_i9 ON countersign_jobs.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);
      EXECUTE countersign_jobs.job_table_format($cmd$CREATE INDEX job_i12 ON countersign_jobs.job (source_root_id) WHERE source_root_id IS NOT NULL$cmd$, tablename);
      EXECUTE countersign_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i13 ON countersign_jobs.job (name, singleton_key) WHERE state = 'created' AND upsert_by_key$cmd$, tablename);
      EXECUTE countersign_jobs.job_table_format($cmd$CREATE INDEX job_i14 ON countersign_jobs.job (name, state, blocked, start_after) WHERE state IN ('created', 'retry', 'active', 'failed')$cmd$, tablename);
      EXECUTE countersign_jobs.job_table_format($cmd$CREATE INDEX job_i15 ON countersign_jobs.job (name, created_on)$cmd$, tablename);
      EXECUTE countersign_jobs.job_table_format($cmd$CREATE INDEX job_i16 ON countersign_jobs.job (name, completed_on) WHERE completed_on IS NOT NULL$cmd$, tablename);
      EXECUTE countersign_jobs.job_table_format($cmd$CREATE INDEX job_i17 ON countersign_jobs.job (name, singleton_key, created_on) WHERE state < 'active' AND singleton_key IS NOT NULL$cmd$, tablename);
      IF options->>'policy' = 'short' THEN
        EXECUTE countersign_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON countersign_jobs.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE countersign_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON countersign_jobs.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE countersign_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON countersign_jobs.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE countersign_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON countersign_jobs.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE countersign_jobs.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON countersign_jobs.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE countersign_jobs.job_table_format($cmd$CREATE INDEX job_i10 ON countersign_jobs.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE countersign_jobs.job_table_format($cmd$ALTER TABLE countersign_jobs.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;
      EXECUTE format('ALTER TABLE countersign_jobs.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE countersign_jobs.job ATTACH PARTITION countersign_jobs.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $_$;
CREATE FUNCTION countersign_jobs.delete_queue(queue_name text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      v_table varchar;
      v_partition bool;
    BEGIN
      
      SELECT table_name, partition
      FROM countersign_jobs.queue
      WHERE name = queue_name
      INTO v_table, v_partition;
      IF v_partition THEN
        EXECUTE format('DROP TABLE IF EXISTS countersign_jobs.%I', v_table);
      ELSE
        EXECUTE format('DELETE FROM countersign_jobs.%I WHERE name = %L', v_table, queue_name);
      END IF;
    
      DELETE FROM countersign_jobs.queue WHERE name = queue_name;
    END;
    $$;
CREATE FUNCTION countersign_jobs.job_now() RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$
      SELECT pg_catalog.now();
    $$;
CREATE FUNCTION countersign_jobs.job_table_format(command text, table_name text) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $_$
      SELECT format(
        regexp_replace(
          regexp_replace(command, '\.job\y', '.%1$I', 'g'),
          '\yjob_i(\d+)', '%1$s_i\1', 'g'
        ),
        table_name
      );
    $_$;
CREATE FUNCTION countersign_jobs.job_table_run(command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      tbl RECORD;
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM countersign_jobs.queue WHERE name = queue_name;
      END IF;
      IF tbl_name IS NOT NULL THEN
        EXECUTE countersign_jobs.job_table_format(command, tbl_name);
        RETURN;
      END IF;
      EXECUTE countersign_jobs.job_table_format(command, 'job_common');
      FOR tbl IN SELECT table_name FROM countersign_jobs.queue WHERE partition = true
      LOOP
        EXECUTE countersign_jobs.job_table_format(command, tbl.table_name);
      END LOOP;
    END;
    $$;
CREATE FUNCTION countersign_jobs.job_table_run_async(command_name text, version integer, command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM countersign_jobs.queue WHERE name = queue_name;
      END IF;
      IF tbl_name IS NOT NULL THEN
        INSERT INTO countersign_jobs.bam (name, version, status, queue, table_name, command)
        VALUES (
          command_name,
          version,
          'pending',
          queue_name,
          tbl_name,
          countersign_jobs.job_table_format(command, tbl_name)
        );
        RETURN;
      END IF;
      INSERT INTO countersign_jobs.bam (name, version, status, queue, table_name, command)
      SELECT
        command_name,
        version,
        'pending',
        NULL,
        'job_common',
        countersign_jobs.job_table_format(command, 'job_common')
      UNION ALL
      SELECT
        command_name,
        version,
        'pending',
        queue.name,
        queue.table_name,
        countersign_jobs.job_table_format(command, queue.table_name)
      FROM countersign_jobs.queue
      WHERE partition = true;
    END;
    $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE countersign.accounts (
    id text NOT NULL COLLATE pg_catalog."C",
    issuer text NOT NULL,
    subject text NOT NULL,
    email text,
    name text NOT NULL,
    roles json NOT NULL,
    "passwordHash" text,
    disabled boolean NOT NULL,
    "createdAt" timestamp with time zone NOT NULL
);
CREATE TABLE countersign.approvals (
    id text NOT NULL COLLATE pg_catalog."C",
    "sessionId" text NOT NULL COLLATE pg_catalog."C",
    "userId" text NOT NULL,
    issuer text NOT NULL,
    "callId" text COLLATE pg_catalog."C",
    replaces text COLLATE pg_catalog."C",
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
    "expiresAt" timestamp with time zone,
    votes json NOT NULL,
    claim json,
    schema json,
    sources json NOT NULL,
    earlier json NOT NULL,
    execution json NOT NULL,
    evidence json,
    "createdAt" timestamp with time zone NOT NULL,
    "resolvedAt" timestamp with time zone
);
CREATE TABLE countersign.calls (
    id text NOT NULL COLLATE pg_catalog."C",
    "sessionId" text NOT NULL COLLATE pg_catalog."C",
    "runId" text NOT NULL COLLATE pg_catalog."C",
    thread text NOT NULL COLLATE pg_catalog."C",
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
    "approvalId" text COLLATE pg_catalog."C",
    attempts integer NOT NULL,
    outcome text,
    result json,
    remarks json NOT NULL,
    told text NOT NULL,
    wakes boolean NOT NULL,
    "isCalledOff" boolean NOT NULL,
    "createdAt" timestamp with time zone NOT NULL
);
CREATE TABLE countersign.credentials (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    hash text NOT NULL,
    "accountId" text COLLATE pg_catalog."C",
    "grant" json,
    "createdAt" timestamp with time zone NOT NULL,
    "expiresAt" timestamp with time zone,
    "revokedAt" timestamp with time zone
);
CREATE TABLE countersign.daily_usage (
    "userId" text NOT NULL COLLATE pg_catalog."C",
    issuer text NOT NULL COLLATE pg_catalog."C",
    day date NOT NULL,
    tokens double precision NOT NULL,
    cost double precision NOT NULL
);
CREATE TABLE countersign.deliveries (
    id text NOT NULL COLLATE pg_catalog."C",
    "sessionId" text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL,
    type text NOT NULL,
    body text NOT NULL,
    status text NOT NULL,
    attempts integer NOT NULL,
    "jobId" text,
    "lastError" text,
    "nextAttemptAt" timestamp with time zone,
    "createdAt" timestamp with time zone NOT NULL
);
CREATE TABLE countersign.events (
    "sessionId" text NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    "runId" text COLLATE pg_catalog."C",
    type text NOT NULL,
    at timestamp with time zone NOT NULL,
    data json NOT NULL
);
CREATE TABLE countersign.exchanges (
    "sessionId" text NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    "setupSeq" integer NOT NULL,
    setup json,
    "historyLength" integer,
    input json NOT NULL,
    output json NOT NULL
);
CREATE TABLE countersign.history (
    "sessionId" text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    thread text NOT NULL COLLATE pg_catalog."C",
    "runId" text COLLATE pg_catalog."C",
    kind text NOT NULL,
    content json NOT NULL
);
CREATE TABLE countersign.holds (
    tool text NOT NULL COLLATE pg_catalog."C",
    reason text,
    by json NOT NULL,
    "createdAt" timestamp with time zone NOT NULL
);
CREATE TABLE countersign.memories (
    id text NOT NULL COLLATE pg_catalog."C",
    "userId" text NOT NULL,
    issuer text NOT NULL,
    text text NOT NULL,
    digest text NOT NULL,
    source json NOT NULL,
    words tsvector NOT NULL,
    embedding real[],
    "embeddedBy" text,
    "createdAt" timestamp with time zone NOT NULL
);
CREATE TABLE countersign.messages (
    id text NOT NULL COLLATE pg_catalog."C",
    "sessionId" text NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    role text NOT NULL,
    text text NOT NULL,
    status text NOT NULL,
    "position" integer,
    cleared boolean NOT NULL
);
CREATE TABLE countersign.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);
CREATE SEQUENCE countersign.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE countersign.migrations_id_seq OWNED BY countersign.migrations.id;
CREATE TABLE countersign.rate_limits (
    key text NOT NULL COLLATE pg_catalog."C",
    points integer NOT NULL,
    expire bigint
);
CREATE TABLE countersign.runs (
    id text NOT NULL COLLATE pg_catalog."C",
    "sessionId" text NOT NULL COLLATE pg_catalog."C",
    thread text NOT NULL COLLATE pg_catalog."C",
    "parentId" text COLLATE pg_catalog."C",
    "messageId" text COLLATE pg_catalog."C",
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
    "createdAt" timestamp with time zone NOT NULL,
    "endedAt" timestamp with time zone
);
CREATE TABLE countersign.sessions (
    id text NOT NULL COLLATE pg_catalog."C",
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
    "createdAt" timestamp with time zone NOT NULL,
    "updatedAt" timestamp with time zone NOT NULL
);
CREATE TABLE countersign.settings (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);
CREATE TABLE countersign.socket_io_attachments (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload bytea NOT NULL
);
CREATE SEQUENCE countersign.socket_io_attachments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE countersign.socket_io_attachments_id_seq OWNED BY countersign.socket_io_attachments.id;
CREATE TABLE countersign.studies (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    status text NOT NULL,
    by json,
    problem text,
    evaluation json,
    learning json,
    "createdAt" timestamp with time zone NOT NULL
);
CREATE TABLE countersign_jobs.bam (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL,
    queue text,
    table_name text NOT NULL,
    command text NOT NULL,
    error text,
    created_on timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone
);
CREATE TABLE countersign_jobs.instance (
    id uuid NOT NULL,
    name text,
    host text NOT NULL,
    pid integer NOT NULL,
    version text NOT NULL,
    node_version text NOT NULL,
    application_name text,
    heartbeat_seconds integer NOT NULL,
    supervise boolean NOT NULL,
    schedule boolean NOT NULL,
    migrate boolean NOT NULL,
    persist_queue_stats boolean NOT NULL,
    persist_warnings boolean NOT NULL,
    pool_max integer,
    pool_total integer,
    pool_idle integer,
    pool_waiting integer,
    workers jsonb DEFAULT '[]'::jsonb NOT NULL,
    metrics jsonb,
    config jsonb DEFAULT '{}'::jsonb NOT NULL,
    crash_restarts integer DEFAULT 0 NOT NULL,
    crash_restarts_since timestamp with time zone,
    started_on timestamp with time zone DEFAULT now() NOT NULL,
    heartbeat_on timestamp with time zone DEFAULT now() NOT NULL,
    stopped_on timestamp with time zone
);
CREATE TABLE countersign_jobs.job (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state countersign_jobs.job_state DEFAULT 'created'::countersign_jobs.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean
)
PARTITION BY LIST (name);
CREATE TABLE countersign_jobs.job_common (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state countersign_jobs.job_state DEFAULT 'created'::countersign_jobs.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean,
    CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK ((NOT ((policy = 'key_strict_fifo'::text) AND (singleton_key IS NULL))))
);
CREATE TABLE countersign_jobs.job_dependency (
    child_name text NOT NULL,
    child_id uuid NOT NULL,
    parent_name text NOT NULL,
    parent_id uuid NOT NULL
);
CREATE TABLE countersign_jobs.queue (
    name text NOT NULL,
    policy text NOT NULL,
    retry_limit integer NOT NULL,
    retry_delay integer NOT NULL,
    retry_backoff boolean NOT NULL,
    retry_delay_max integer,
    expire_seconds integer NOT NULL,
    retention_seconds integer NOT NULL,
    deletion_seconds integer NOT NULL,
    dead_letter text,
    partition boolean NOT NULL,
    table_name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    blocked_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    warning_queued integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    retained_count integer,
    retained_on timestamp with time zone,
    created_delta integer DEFAULT 0 NOT NULL,
    completed_delta integer DEFAULT 0 NOT NULL,
    failed_delta integer DEFAULT 0 NOT NULL,
    delta_on timestamp with time zone,
    delta_seconds integer,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    ready_history integer[] DEFAULT '{}'::integer[] NOT NULL,
    heartbeat_seconds integer,
    notify boolean DEFAULT false NOT NULL,
    paused_on timestamp with time zone,
    singletons_active text[],
    monitor_claim_on timestamp with time zone,
    monitor_on timestamp with time zone,
    maintain_on timestamp with time zone,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT queue_check CHECK ((dead_letter IS DISTINCT FROM name))
);
CREATE TABLE countersign_jobs.queue_stats (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
)
PARTITION BY RANGE (captured_on);
CREATE TABLE countersign_jobs.queue_stats_20261229 (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE countersign_jobs.queue_stats_20261230 (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE countersign_jobs.schedule (
    name text NOT NULL,
    key text DEFAULT ''::text NOT NULL,
    kind text DEFAULT 'cron'::text NOT NULL,
    cron text NOT NULL,
    timezone text DEFAULT 'UTC'::text,
    data jsonb,
    options jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    last_job_id uuid,
    sent_on timestamp with time zone,
    CONSTRAINT schedule_kind_check CHECK ((kind = ANY (ARRAY['cron'::text, 'rrule'::text])))
);
CREATE TABLE countersign_jobs.subscription (
    event text NOT NULL,
    name text NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE countersign_jobs.version (
    version integer NOT NULL,
    cron_on timestamp with time zone,
    bam_on timestamp with time zone,
    flow_on timestamp with time zone,
    reindex_on timestamp with time zone,
    monitor_backoff_on timestamp with time zone
);
CREATE TABLE countersign_jobs.warning (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    type text NOT NULL,
    message text NOT NULL,
    data jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY countersign_jobs.job ATTACH PARTITION countersign_jobs.job_common DEFAULT;
ALTER TABLE ONLY countersign_jobs.queue_stats ATTACH PARTITION countersign_jobs.queue_stats_20261229 FOR VALUES FROM ('2026-12-29 00:00:00+00') TO ('2026-12-30 00:00:00+00');
ALTER TABLE ONLY countersign_jobs.queue_stats ATTACH PARTITION countersign_jobs.queue_stats_20261230 FOR VALUES FROM ('2026-12-30 00:00:00+00') TO ('2026-12-31 00:00:00+00');
ALTER TABLE ONLY countersign.migrations ALTER COLUMN id SET DEFAULT nextval('countersign.migrations_id_seq'::regclass);
ALTER TABLE ONLY countersign.socket_io_attachments ALTER COLUMN id SET DEFAULT nextval('countersign.socket_io_attachments_id_seq'::regclass);
INSERT INTO countersign.accounts VALUES ('usr_01a2c1770bbc751ca13a5d5c4ddd592d', 'local', 'admin@example.com', 'admin@example.com', 'admin@example.com', '["admin","operator"]', 'scrypt$32768,8,3$7jATquUti8Yj4bNrCNqGqg$bll2Lzehsl_WwQF9HcjRw00ps2_oWzqdOa9MkYD1K30', false, '2026-12-29 11:02:14.204+00');
INSERT INTO countersign.approvals VALUES ('apr_01a2c176f4fe719fb66f369875c76816', 'ses_01a2c176f12074a995a82810c04d9889', 'customer', 'countersign', 'call_01a2c176f4b9704eb968fe84b5de2c84', NULL, 'tool', 'pending', 1, 'Billing', 'refund', NULL, '{"amount":40}', '{"facts":{"amount":40}}', NULL, false, 'JftQMHJ5hTYYa_1jrMoTNMo91PP77rk3USR69vuI-8Q', 'review', 'usual', NULL, '[]', 1, NULL, NULL, '[]', NULL, '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false}', '[{"path":"amount","value":40,"origin":"nowhere"}]', '[]', '{"status":"not_started"}', NULL, '2026-12-29 11:02:08.382+00', NULL);
INSERT INTO countersign.approvals VALUES ('apr_01a2c176f6d5746a992e2edbf0d53099', 'ses_01a2c176f6267409a3b041e3d9e1ffcc', 'customer', 'countersign', 'call_01a2c176f6b076d2b7b524b34809730c', NULL, 'tool', 'pending', 1, 'Billing', 'refund', NULL, '{"amount":15}', '{"facts":{"amount":15}}', NULL, false, 'q-5Qb6RugPfPQun52XblzgFdO_U5Q5Y9LHsbuEmEt0I', 'confirm', 'consent', NULL, '[]', 1, NULL, NULL, '[]', NULL, '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false}', '[{"path":"amount","value":15,"origin":"customer","seq":1}]', '[]', '{"status":"not_started"}', NULL, '2026-12-29 11:02:08.853+00', NULL);
INSERT INTO countersign.approvals VALUES ('apr_01a2c176f7d476eebf10a5c9bc6c1edd', 'ses_01a2c176f71c761481e252221b7352cd', 'customer', 'countersign', 'call_01a2c176f78671eaa9fae44d65a312cb', NULL, 'sample', 'pending', 1, 'Billing', 'refund', NULL, '{"amount":1}', '{"facts":{"amount":1}}', NULL, false, '-HPvZpZybJ-Hx3dGou5IKCu1zGauNjK054oGJCwqlrw', 'review', 'spot-check', NULL, '[]', 1, NULL, NULL, '[]', NULL, '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false}', '[{"path":"amount","value":1,"origin":"customer","seq":1}]', '[]', '{"status":"succeeded","outcome":"ok"}', NULL, '2026-12-29 11:02:09.108+00', NULL);
INSERT INTO countersign.approvals VALUES ('apr_01a2c176f8fa7503b2f58ae34106f17c', 'ses_01a2c176f878778daeddf35e0904b300', 'customer', 'countersign', 'call_01a2c176f8e6713da373bc4cc71dbf61', NULL, 'handoff', 'pending', 1, 'Billing', NULL, 'Accounts', '{}', NULL, NULL, false, 'ABKujxwCz5W0cuiImg4Po-w8Cg93IHVDWZGhlYNWX6I', 'review', 'accounts', NULL, '[]', 1, NULL, NULL, '[]', NULL, '{"type":"object","properties":{},"required":[],"additionalProperties":false}', '[]', '[]', '{"status":"not_started"}', NULL, '2026-12-29 11:02:09.402+00', NULL);
INSERT INTO countersign.approvals VALUES ('apr_01a2c176f988775fac7b64eff6c351c5', 'ses_01a2c176f95070aa9f8051c3bba06e3d', 'customer', 'countersign', NULL, NULL, 'content', 'pending', 1, 'Billing', NULL, NULL, NULL, NULL, '{"seam":"input","text":"I will call my lawyer.","messageId":"msg_01a2c176f95976eb866eb913c4d5f62e"}', false, 'p-lVLauqb4ka40UKMekwExmUZfKC457SjATaZhLaKOc', 'review', NULL, 'The input guardrail "lawyers": A threat.', '[]', 1, NULL, NULL, '[]', NULL, NULL, '[]', '[]', '{"status":"not_started"}', NULL, '2026-12-29 11:02:09.544+00', NULL);
INSERT INTO countersign.approvals VALUES ('apr_01a2c176fb3b73f48f4959013c0e058f', 'ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 'customer', 'countersign', 'call_01a2c176fb27744fb53df59008b8d441', NULL, 'tool', 'pending', 1, 'Returns', 'agree', NULL, '{"label":"R-7"}', NULL, NULL, false, 'VG9kVfzlz0R9flQjhNr6WcEJ8bizPrWlh3WF_R3xBKI', 'review', NULL, 'The tool needs approval.', '[]', 1, NULL, NULL, '[]', NULL, '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"label":{"type":"string"}},"required":["label"],"additionalProperties":false}', '[{"path":"label","value":"R-7","origin":"nowhere"}]', '[]', '{"status":"not_started"}', NULL, '2026-12-29 11:02:09.979+00', NULL);
INSERT INTO countersign.approvals VALUES ('apr_01a2c176fc13748fab51d3adbebf5e71', 'ses_01a2c176fb7972e3bf7238f543b1b451', 'customer', 'countersign', 'call_01a2c176fbfd739b92d9fe8148092844', NULL, 'tool', 'pending', 1, 'Helper', 'refund', NULL, '{"amount":41}', '{"facts":{"amount":41}}', NULL, false, 'K6yZv0XcqX9lm9MpRqKJaLl2hWSdiycj8pXS5JSqnmk', 'review', 'usual', NULL, '[]', 1, NULL, NULL, '[]', NULL, '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false}', '[{"path":"amount","value":41,"origin":"nowhere"}]', '[]', '{"status":"not_started"}', NULL, '2026-12-29 11:02:10.195+00', NULL);
INSERT INTO countersign.approvals VALUES ('apr_01a2c176fd3475bb9d67781dfa858bd6', 'ses_01a2c176fc4f755c90075144323f4633', 'customer', 'countersign', 'call_01a2c176fd16767e9c19f2a07291007d', NULL, 'tool', 'pending', 1, 'Billing', 'refund', NULL, '{"amount":42}', '{"facts":{"amount":42}}', NULL, false, '-4eC1G_VBkCOdD7MCLPdkah5Ad74Wx0Bbu8Jv674MAs', 'review', 'usual', NULL, '[]', 1, NULL, NULL, '[]', NULL, '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false}', '[{"path":"amount","value":42,"origin":"nowhere"}]', '[]', '{"status":"not_started"}', NULL, '2026-12-29 11:02:10.484+00', NULL);
INSERT INTO countersign.approvals VALUES ('apr_01a2c176f5e8713cb7ae3c34fb11427f', 'ses_01a2c176f548759bb3e9b02b10bbe5e2', 'customer', 'countersign', 'call_01a2c176f5bc7338b541485ea6f19dcf', NULL, 'tool', 'pending', 2, 'Billing', 'refund', NULL, '{"amount":2000}', '{"facts":{"amount":2000}}', NULL, false, '8x8yk3Yfr0CsKXQKo2m-dKh-qDAkB49Y8ddvdpwcJMQ', 'review', 'large', NULL, '["finance"]', 2, NULL, NULL, '[{"by":{"id":"staff","issuer":"countersign","name":"staff"},"decision":"approve","digest":"8x8yk3Yfr0CsKXQKo2m-dKh-qDAkB49Y8ddvdpwcJMQ","at":"2026-12-29T11:02:10.712Z"}]', NULL, '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false}', '[{"path":"amount","value":2000,"origin":"customer","seq":1}]', '[]', '{"status":"not_started"}', NULL, '2026-12-29 11:02:08.616+00', NULL);
INSERT INTO countersign.approvals VALUES ('apr_01a2c176ffbd743e8eb3bbecb6a436d6', 'ses_01a2c176ff05719dbd6c8f8a44664cd5', 'customer', 'countersign', 'call_01a2c176ff9173aab53b89a6cda7bf05', NULL, 'tool', 'rejected', 2, 'Billing', 'refund', NULL, '{"amount":500}', '{"facts":{"amount":500}}', NULL, false, 'nCTbbIS5WRpchTF9BXb7KDID91oQJOOS63rV15BVKig', 'review', 'usual', NULL, '[]', 1, NULL, NULL, '[{"by":{"id":"staff","issuer":"countersign","name":"staff"},"decision":"reject","digest":"nCTbbIS5WRpchTF9BXb7KDID91oQJOOS63rV15BVKig","at":"2026-12-29T11:02:11.209Z"}]', NULL, '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false}', '[{"path":"amount","value":500,"origin":"customer","seq":1}]', '[]', '{"status":"not_run","outcome":"rejected"}', NULL, '2026-12-29 11:02:11.131+00', '2026-12-29 11:02:11.209+00');
INSERT INTO countersign.approvals VALUES ('apr_01a2c176fdc276a5ad461174ebf593ea', 'ses_01a2c176fd6373f8aa0ae5c93df7043c', 'customer', 'countersign', 'call_01a2c176fda7734bbf4a91ec6ebd6c4b', NULL, 'tool', 'approved', 4, 'Billing', 'refund', NULL, '{"amount":43}', '{"facts":{"amount":43}}', NULL, false, '7GMPI36B86Ctwl-A4yk77RgBEPaXJlhuV53_lqEqKUU', 'review', 'usual', NULL, '[]', 1, NULL, NULL, '[{"by":{"id":"staff","issuer":"countersign","name":"staff"},"decision":"approve","digest":"7GMPI36B86Ctwl-A4yk77RgBEPaXJlhuV53_lqEqKUU","at":"2026-12-29T11:02:10.764Z"}]', NULL, '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false}', '[{"path":"amount","value":43,"origin":"customer","seq":1}]', '[]', '{"status":"unknown","outcome":"unknown"}', NULL, '2026-12-29 11:02:10.626+00', '2026-12-29 11:02:10.764+00');
INSERT INTO countersign.approvals VALUES ('apr_01a2c176fea1722cb30af2ca3d2af567', 'ses_01a2c176fd6373f8aa0ae5c93df7043c', 'customer', 'countersign', 'call_01a2c176fda7734bbf4a91ec6ebd6c4b', NULL, 'unknown_outcome', 'pending', 1, 'Billing', 'refund', NULL, '{"amount":43}', '{"facts":{"amount":43}}', NULL, false, '6GlYhVq69jBKgKH19GZydpLVzO3ZLpifQZ45kAniaU0', 'review', 'usual', 'The tool threw an error.', '[]', 1, NULL, NULL, '[]', NULL, '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false}', '[{"path":"amount","value":43,"origin":"customer","seq":1}]', '[]', '{"status":"unknown","outcome":"unknown"}', NULL, '2026-12-29 11:02:10.849+00', NULL);
INSERT INTO countersign.approvals VALUES ('apr_01a2c177013a703d92ff418fd68f372f', 'ses_01a2c17700a4767b9f091d3dbe9b6194', 'customer', 'countersign', 'call_01a2c1770114742e9da9f3ba3b3060a8', NULL, 'tool', 'rejected', 2, 'Billing', 'refund', NULL, '{"amount":600}', '{"facts":{"amount":600}}', NULL, false, 'jVMW1eP7f4t5y9to7PcUMkXbZJbG0KH4Kb-AounMY5M', 'review', 'usual', NULL, '[]', 1, NULL, NULL, '[{"by":{"id":"staff","issuer":"countersign","name":"staff"},"decision":"reject","digest":"jVMW1eP7f4t5y9to7PcUMkXbZJbG0KH4Kb-AounMY5M","at":"2026-12-29T11:02:11.592Z"}]', NULL, '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false}', '[{"path":"amount","value":600,"origin":"customer","seq":1}]', '[]', '{"status":"not_run","outcome":"rejected"}', NULL, '2026-12-29 11:02:11.514+00', '2026-12-29 11:02:11.592+00');
INSERT INTO countersign.approvals VALUES ('apr_01a2c1770ae977ba8e36a13f2657af7d', 'ses_00000000000000000000000000000000', 'learning', 'learning', NULL, NULL, 'lesson', 'pending', 1, 'Billing', NULL, NULL, '{"agent":"Billing","base":null,"before":[],"after":["Never refund more than 100."]}', '{"summary":"New lessons for Billing: 100% of trials pass on 2 cases held apart, up from 0%.","facts":{"training":{"cases":3,"before":0,"after":0.6666666666666666},"heldApart":{"cases":2,"before":0,"after":1},"committed":{"cases":0,"before":0,"after":0},"uncheckedJudges":[]}}', NULL, false, 'bqvb71bDPLcv9oueJx6YadL8GGN-p1rPgi4cQNw8BPE', 'review', NULL, NULL, '[]', 1, NULL, NULL, '[]', NULL, NULL, '[]', '[]', '{"status":"not_started"}', NULL, '2026-12-29 11:02:13.992+00', NULL);
INSERT INTO countersign.approvals VALUES ('apr_01a2c1770249752ba7e08834ac970bfa', 'ses_01a2c17701e27128983c86401acddb81', 'customer', 'countersign', 'call_01a2c177022f7778893f9c3fae0193d2', NULL, 'tool', 'rejected', 2, 'Billing', 'refund', NULL, '{"amount":700}', '{"facts":{"amount":700}}', NULL, false, 'ENMc5R9M3Lfs0AAW784qnm_NjYiQOtv6ClGNb572pp8', 'review', 'usual', NULL, '[]', 1, NULL, NULL, '[{"by":{"id":"staff","issuer":"countersign","name":"staff"},"decision":"reject","digest":"ENMc5R9M3Lfs0AAW784qnm_NjYiQOtv6ClGNb572pp8","at":"2026-12-29T11:02:11.897Z"}]', NULL, '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false}', '[{"path":"amount","value":700,"origin":"customer","seq":1}]', '[]', '{"status":"not_run","outcome":"rejected"}', NULL, '2026-12-29 11:02:11.784+00', '2026-12-29 11:02:11.897+00');
INSERT INTO countersign.approvals VALUES ('apr_01a2c17703c472238422493819e37579', 'ses_01a2c177034a709eafc8e95e56d7d781', 'customer', 'countersign', 'call_01a2c17703af724ab34f17003475cf39', NULL, 'tool', 'rejected', 2, 'Billing', 'refund', NULL, '{"amount":800}', '{"facts":{"amount":800}}', NULL, false, 'KPW-62XRG035oyNGVr_uS2qKd2P_yGn2dJ2LbAnlHWU', 'review', 'usual', NULL, '[]', 1, NULL, NULL, '[{"by":{"id":"staff","issuer":"countersign","name":"staff"},"decision":"reject","digest":"KPW-62XRG035oyNGVr_uS2qKd2P_yGn2dJ2LbAnlHWU","at":"2026-12-29T11:02:12.266Z"}]', NULL, '{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false}', '[{"path":"amount","value":800,"origin":"customer","seq":1}]', '[]', '{"status":"not_run","outcome":"rejected"}', NULL, '2026-12-29 11:02:12.164+00', '2026-12-29 11:02:12.266+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176f8e6713da373bc4cc71dbf61', 'ses_01a2c176f878778daeddf35e0904b300', 'run_01a2c176f8ad771b885e02abb4cdf060', '', 'call_44a68ee71fe2fa50', 'handoff', 'Billing', 'transfer_to_Accounts', 'Accounts', '{}', '{}', '["ioucR_yI8vTbTdBp-pI85e"]', 'pending', NULL, '{"action":"review","rule":"accounts","configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{},"facts":null,"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c176f878778daeddf35e0904b300","userId":"customer","createdAt":"2026-12-29T11:02:09.272Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"review","rule":"accounts"}}', 'apr_01a2c176f8fa7503b2f58ae34106f17c', 0, NULL, NULL, '[]', 'nothing', true, false, '2026-12-29 11:02:09.387+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176f3e1745d881358a6f71b13c6', 'ses_01a2c176f12074a995a82810c04d9889', 'run_01a2c176f1fe76e88a4699d8fefd53f4', '', 'call_1abcd679e72c3c46', 'tool', 'Billing', 'remember', NULL, '{"text":"Prefers email."}', '{"text":"Prefers email."}', '["J3qBTbTc4ms_x_TeaBPo-j"]', 'settled', 'idempotent', '{"action":"allow","rule":null,"configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"text":"Prefers email."},"facts":null,"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c176f12074a995a82810c04d9889","userId":"customer","createdAt":"2026-12-29T11:02:07.392Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"allow","rule":null}}', NULL, 1, 'ok', NULL, '[]', 'outcome', true, false, '2026-12-29 11:02:08.099+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176f4b9704eb968fe84b5de2c84', 'ses_01a2c176f12074a995a82810c04d9889', 'run_01a2c176f1fe76e88a4699d8fefd53f4', '', 'call_aa91915c313f34cc', 'tool', 'Billing', 'refund', NULL, '{"amount":40}', '{"amount":40}', '["Jr1tVE26NMc0w1NZKQ4CFB"]', 'pending', NULL, '{"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"amount":40},"facts":{"amount":40},"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c176f12074a995a82810c04d9889","userId":"customer","createdAt":"2026-12-29T11:02:07.392Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"review","rule":"usual"}}', 'apr_01a2c176f4fe719fb66f369875c76816', 0, NULL, NULL, '[]', 'nothing', true, false, '2026-12-29 11:02:08.318+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176f5bc7338b541485ea6f19dcf', 'ses_01a2c176f548759bb3e9b02b10bbe5e2', 'run_01a2c176f56c776ca53c6335bc0081b0', '', 'call_787dea30f824107c', 'tool', 'Billing', 'refund', NULL, '{"amount":2000}', '{"amount":2000}', '["ECmfJoFgIJKSeNWxU6yKZA"]', 'pending', NULL, '{"action":"review","rule":"large","configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"amount":2000},"facts":{"amount":2000},"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c176f548759bb3e9b02b10bbe5e2","userId":"customer","createdAt":"2026-12-29T11:02:08.456Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"review","rule":"large"}}', 'apr_01a2c176f5e8713cb7ae3c34fb11427f', 0, NULL, NULL, '[]', 'nothing', true, false, '2026-12-29 11:02:08.573+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176f6b076d2b7b524b34809730c', 'ses_01a2c176f6267409a3b041e3d9e1ffcc', 'run_01a2c176f64971f38439a27c7cd3397c', '', 'call_f27c6d9663fb664e', 'tool', 'Billing', 'refund', NULL, '{"amount":15}', '{"amount":15}', '["WgAidGZwqhsbIFgvk0Nf1b"]', 'pending', NULL, '{"action":"confirm","rule":"consent","configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"amount":15},"facts":{"amount":15},"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c176f6267409a3b041e3d9e1ffcc","userId":"customer","createdAt":"2026-12-29T11:02:08.678Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"confirm","rule":"consent"}}', 'apr_01a2c176f6d5746a992e2edbf0d53099', 0, NULL, NULL, '[]', 'nothing', true, false, '2026-12-29 11:02:08.817+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176f78671eaa9fae44d65a312cb', 'ses_01a2c176f71c761481e252221b7352cd', 'run_01a2c176f744761f96382a8d152b8aaf', '', 'call_5dfb91a8e53e6874', 'tool', 'Billing', 'refund', NULL, '{"amount":1}', '{"amount":1}', '["Z96AhhYOYBaQEoYAwFakf3"]', 'settled', 'write', '{"action":"allow","rule":"spot-check","configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"amount":1},"facts":{"amount":1},"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c176f71c761481e252221b7352cd","userId":"customer","createdAt":"2026-12-29T11:02:08.924Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"allow","rule":"spot-check"}}', NULL, 1, 'ok', NULL, '[]', 'outcome', true, false, '2026-12-29 11:02:09.034+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176faac719f9c2bedd3e54df9f8', 'ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', '', 'call_01a2c176faac719f9c2bedd3e54df9f8', 'tool', 'Returns', 'refund', NULL, '{"amount":3}', '{"amount":3}', '["0gEXR_psJXCHsflgPMqUhq"]', 'settled', 'write', '{"action":"allow","rule":null,"configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"amount":3},"facts":{"amount":3},"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Returns","session":{"id":"ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac","userId":"customer","createdAt":"2026-12-29T11:02:09.597Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"allow","rule":null}}', NULL, 1, 'ok', '{"text":"Refunded 3."}', '[]', 'outcome', true, false, '2026-12-29 11:02:09.837+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176fa4e72099e2cfe0c449484a2', 'ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', '', 'call_8d9673f07dd0fddc', 'handoff', 'Billing', 'transfer_to_Returns', 'Returns', '{}', '{}', '["mE5n_BO-xNM5uNoxp48xTA"]', 'settled', 'idempotent', '{"action":"allow","rule":null,"configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{},"facts":null,"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac","userId":"customer","createdAt":"2026-12-29T11:02:09.597Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"allow","rule":null}}', NULL, 1, 'ok', NULL, '[]', 'outcome', true, false, '2026-12-29 11:02:09.745+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176fb27744fb53df59008b8d441', 'ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', '', 'call_01a2c176fb27744fb53df59008b8d441', 'tool', 'Returns', 'agree', NULL, '{"label":"R-7"}', '{"label":"R-7"}', '["uBBogkJDM7EzT5CB1r40E1"]', 'pending', NULL, '{"action":"review","rule":null,"why":"The tool needs approval.","configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"label":"R-7"},"facts":null,"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Returns","session":{"id":"ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac","userId":"customer","createdAt":"2026-12-29T11:02:09.597Z","readUntrusted":false}},"needsApproval":true,"ruled":{"action":"review","rule":null}}', 'apr_01a2c176fb3b73f48f4959013c0e058f', 0, NULL, NULL, '[]', 'nothing', true, false, '2026-12-29 11:02:09.96+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176fbc574cf94d6f6bd29f3bc5e', 'ses_01a2c176fb7972e3bf7238f543b1b451', 'run_01a2c176fb90740a820298d487e10e51', '', 'call_649023921e9e260e', 'tool', 'Billing', 'helper', NULL, '{"input":"Refund 41"}', '{"input":"Refund 41"}', '["ddPXPREbBf2QyRomPCvmW3"]', 'delegated', NULL, '{"action":"allow","rule":null,"configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"input":"Refund 41"},"facts":null,"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c176fb7972e3bf7238f543b1b451","userId":"customer","createdAt":"2026-12-29T11:02:10.041Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"allow","rule":null}}', NULL, 1, NULL, NULL, '[]', 'nothing', true, false, '2026-12-29 11:02:10.118+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176fbfd739b92d9fe8148092844', 'ses_01a2c176fb7972e3bf7238f543b1b451', 'run_01a2c176fbd47600bdc3e72efcb2740b', 'call_01a2c176fbc574cf94d6f6bd29f3bc5e', 'call_6ffa8e12f690b29f', 'tool', 'Helper', 'refund', NULL, '{"amount":41}', '{"amount":41}', '["l3viHTskDYc8-0sb4yx0SU"]', 'pending', NULL, '{"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"amount":41},"facts":{"amount":41},"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Helper","session":{"id":"ses_01a2c176fb7972e3bf7238f543b1b451","userId":"customer","createdAt":"2026-12-29T11:02:10.041Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"review","rule":"usual"}}', 'apr_01a2c176fc13748fab51d3adbebf5e71', 0, NULL, NULL, '[]', 'nothing', true, false, '2026-12-29 11:02:10.174+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176fda7734bbf4a91ec6ebd6c4b', 'ses_01a2c176fd6373f8aa0ae5c93df7043c', 'run_01a2c176fd7c745b89fc10fdac94e8e2', '', 'call_d1a6a18498a8f181', 'tool', 'Billing', 'refund', NULL, '{"amount":43}', '{"amount":43}', '["AcBUbzuyvjqWGP0erMkYJD"]', 'unknown', 'write', '{"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"amount":43},"facts":{"amount":43},"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c176fd6373f8aa0ae5c93df7043c","userId":"customer","createdAt":"2026-12-29T11:02:10.531Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"review","rule":"usual"}}', 'apr_01a2c176fea1722cb30af2ca3d2af567', 1, NULL, NULL, '[]', 'nothing', true, false, '2026-12-29 11:02:10.605+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176fcab732b8de0d82c506814bc', 'ses_01a2c176fc4f755c90075144323f4633', 'run_01a2c176fc70701aa9764afd79875a80', '', 'call_6fe405bcb4d095c5', 'tool', 'Billing', 'make_plan', NULL, '{"goal":"Refund the desk","steps":[{"title":"Pay the refund","check":null}]}', '{"goal":"Refund the desk","steps":[{"title":"Pay the refund","check":null}]}', '["l4jZdaZaJ91B98--Bj6Fdg"]', 'settled', 'idempotent', '{"action":"allow","rule":null,"configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"goal":"Refund the desk","steps":[{"title":"Pay the refund","check":null}]},"facts":null,"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c176fc4f755c90075144323f4633","userId":"customer","createdAt":"2026-12-29T11:02:10.255Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"allow","rule":null}}', NULL, 1, 'ok', NULL, '[]', 'outcome', true, false, '2026-12-29 11:02:10.353+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176fd16767e9c19f2a07291007d', 'ses_01a2c176fc4f755c90075144323f4633', 'run_01a2c176fc70701aa9764afd79875a80', '', 'call_8d79ae0a9f5bc847', 'tool', 'Billing', 'refund', NULL, '{"amount":42}', '{"amount":42}', '["g1BT5C1okgema3OpZpLJJq"]', 'pending', NULL, '{"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"amount":42},"facts":{"amount":42},"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c176fc4f755c90075144323f4633","userId":"customer","createdAt":"2026-12-29T11:02:10.255Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"review","rule":"usual"}}', 'apr_01a2c176fd3475bb9d67781dfa858bd6', 0, NULL, NULL, '[]', 'nothing', true, false, '2026-12-29 11:02:10.455+00');
INSERT INTO countersign.calls VALUES ('call_01a2c1770114742e9da9f3ba3b3060a8', 'ses_01a2c17700a4767b9f091d3dbe9b6194', 'run_01a2c17700c875faa84406f52723252b', '', 'call_25d2cf9871e429f5', 'tool', 'Billing', 'refund', NULL, '{"amount":600}', '{"amount":600}', '["aOL_TxckGAIVGB6xWo78sQ"]', 'settled', NULL, '{"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"amount":600},"facts":{"amount":600},"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c17700a4767b9f091d3dbe9b6194","userId":"customer","createdAt":"2026-12-29T11:02:11.364Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"review","rule":"usual"}}', 'apr_01a2c177013a703d92ff418fd68f372f', 0, 'rejected', NULL, '[]', 'outcome', true, false, '2026-12-29 11:02:11.476+00');
INSERT INTO countersign.calls VALUES ('call_01a2c176ff9173aab53b89a6cda7bf05', 'ses_01a2c176ff05719dbd6c8f8a44664cd5', 'run_01a2c176ff2874c0a528f4f36e48a57f', '', 'call_6069e2e63c5a5822', 'tool', 'Billing', 'refund', NULL, '{"amount":500}', '{"amount":500}', '["6t70qgcJBo3ShTXHPnhF1P"]', 'settled', NULL, '{"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"amount":500},"facts":{"amount":500},"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c176ff05719dbd6c8f8a44664cd5","userId":"customer","createdAt":"2026-12-29T11:02:10.949Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"review","rule":"usual"}}', 'apr_01a2c176ffbd743e8eb3bbecb6a436d6', 0, 'rejected', NULL, '[]', 'outcome', true, false, '2026-12-29 11:02:11.089+00');
INSERT INTO countersign.calls VALUES ('call_01a2c177022f7778893f9c3fae0193d2', 'ses_01a2c17701e27128983c86401acddb81', 'run_01a2c177020277b890a882db325fb00a', '', 'call_eb05a2c280d79359', 'tool', 'Billing', 'refund', NULL, '{"amount":700}', '{"amount":700}', '["ZYEUDGWZaAkeTujLh8IQ23"]', 'settled', NULL, '{"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"amount":700},"facts":{"amount":700},"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c17701e27128983c86401acddb81","userId":"customer","createdAt":"2026-12-29T11:02:11.682Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"review","rule":"usual"}}', 'apr_01a2c1770249752ba7e08834ac970bfa', 0, 'rejected', NULL, '[]', 'outcome', true, false, '2026-12-29 11:02:11.763+00');
INSERT INTO countersign.calls VALUES ('call_01a2c17703af724ab34f17003475cf39', 'ses_01a2c177034a709eafc8e95e56d7d781', 'run_01a2c1770363765a83715fb419762965', '', 'call_b1579c49875874f8', 'tool', 'Billing', 'refund', NULL, '{"amount":800}', '{"amount":800}', '["RIIXqMgfoKFEMxr1YAJYqH"]', 'settled', NULL, '{"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}', '{"input":{"args":{"amount":800},"facts":{"amount":800},"state":{},"user":{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}},"agent":"Billing","session":{"id":"ses_01a2c177034a709eafc8e95e56d7d781","userId":"customer","createdAt":"2026-12-29T11:02:12.042Z","readUntrusted":false}},"needsApproval":false,"ruled":{"action":"review","rule":"usual"}}', 'apr_01a2c17703c472238422493819e37579', 0, 'rejected', NULL, '[]', 'outcome', true, false, '2026-12-29 11:02:12.143+00');
INSERT INTO countersign.credentials VALUES ('key_01a2c176f09474d489f20b1369e0a7a7', 'setup', 'CmE0IOqfNErzCV-JTE5jfqcoohdVsLfRYoeavf-hpMY', NULL, NULL, '2026-12-29 11:02:07.252+00', '2026-12-30 11:02:07.252+00', NULL);
INSERT INTO countersign.credentials VALUES ('key_01a2c1770e0571ef806918dadc1b3327', 'cookie', 'tSxrjuh29x92Kl13Sjlkawl-Bh6enKBtdQqaKdw7GDY', 'usr_01a2c1770bbc751ca13a5d5c4ddd592d', NULL, '2026-12-29 11:02:14.789+00', '2026-12-29 23:02:14.789+00', NULL);
INSERT INTO countersign.credentials VALUES ('key_01a2c1770e247439a4829508df409951', 'key', 'KTbCN88nb7OfPbqyD6jHXvPs_qnf_ZdVC-BmhhSe42Q', 'usr_01a2c1770bbc751ca13a5d5c4ddd592d', '{"label":"Reports","roles":["operator"],"by":{"id":"usr_01a2c1770bbc751ca13a5d5c4ddd592d","issuer":"local","name":"admin@example.com"}}', '2026-12-29 11:02:14.82+00', NULL, NULL);
INSERT INTO countersign.daily_usage VALUES ('customer', 'countersign', '2026-12-29', 1155, 0);
INSERT INTO countersign.deliveries VALUES ('dlv_01a2c1770b60732c8a55a256d8403b2f', 'ses_01a2c176f71c761481e252221b7352cd', 'http://127.0.0.1:1/hooks', 'message.rated', '{"type":"message.rated","timestamp":"2026-12-29T11:02:14.112Z","data":{"messageId":"msg_01a2c176f7e574aba410316f52eae641","rating":"up","sessionId":"ses_01a2c176f71c761481e252221b7352cd","userId":"customer","seq":11}}', 'pending', 1, 'fb56f4b8-0e56-425e-8f12-8206b5cc3113', 'bad port', '2026-12-29 11:02:17.25+00', '2026-12-29 11:02:14.112+00');
INSERT INTO countersign.events VALUES ('ses_01a2c176f12074a995a82810c04d9889', 1, NULL, 'message.user', '2026-12-29 11:02:07.613+00', '{"messageId":"msg_01a2c176f1c470be93e11a990a4907c7","text":"My lamp broke."}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f12074a995a82810c04d9889', 2, 'run_01a2c176f1fe76e88a4699d8fefd53f4', 'run.started', '2026-12-29 11:02:07.613+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f12074a995a82810c04d9889', 3, 'run_01a2c176f1fe76e88a4699d8fefd53f4', 'model.finished', '2026-12-29 11:02:08.099+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":235}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f12074a995a82810c04d9889', 4, 'run_01a2c176f1fe76e88a4699d8fefd53f4', 'call.gated', '2026-12-29 11:02:08.181+00', '{"callId":"call_01a2c176f3e1745d881358a6f71b13c6","tool":"remember","agent":"Billing","arguments":{"text":"Prefers email."},"action":"allow","rule":null,"configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f12074a995a82810c04d9889', 5, 'run_01a2c176f1fe76e88a4699d8fefd53f4', 'tool.started', '2026-12-29 11:02:08.181+00', '{"callId":"call_01a2c176f3e1745d881358a6f71b13c6","tool":"remember","arguments":{"text":"Prefers email."},"attempt":1}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f12074a995a82810c04d9889', 6, 'run_01a2c176f1fe76e88a4699d8fefd53f4', 'tool.finished', '2026-12-29 11:02:08.253+00', '{"callId":"call_01a2c176f3e1745d881358a6f71b13c6","tool":"remember","outcome":"ok","output":{"remembered":"mem_01a2c176f3e1745d881358a6f71b13c6"},"ms":51}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f12074a995a82810c04d9889', 7, 'run_01a2c176f1fe76e88a4699d8fefd53f4', 'model.finished', '2026-12-29 11:02:08.318+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":43}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f12074a995a82810c04d9889', 8, 'run_01a2c176f1fe76e88a4699d8fefd53f4', 'call.gated', '2026-12-29 11:02:08.382+00', '{"callId":"call_01a2c176f4b9704eb968fe84b5de2c84","tool":"refund","agent":"Billing","arguments":{"amount":40},"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f12074a995a82810c04d9889', 9, 'run_01a2c176f1fe76e88a4699d8fefd53f4', 'approval.requested', '2026-12-29 11:02:08.382+00', '{"approvalId":"apr_01a2c176f4fe719fb66f369875c76816","callId":"call_01a2c176f4b9704eb968fe84b5de2c84","kind":"tool","digest":"JftQMHJ5hTYYa_1jrMoTNMo91PP77rk3USR69vuI-8Q"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f12074a995a82810c04d9889', 10, 'run_01a2c176f1fe76e88a4699d8fefd53f4', 'run.waiting', '2026-12-29 11:02:08.382+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f548759bb3e9b02b10bbe5e2', 1, NULL, 'message.user', '2026-12-29 11:02:08.492+00', '{"messageId":"msg_01a2c176f55e7496aba0ca9879068303","text":"Refund 2000"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f548759bb3e9b02b10bbe5e2', 2, 'run_01a2c176f56c776ca53c6335bc0081b0', 'run.started', '2026-12-29 11:02:08.492+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f548759bb3e9b02b10bbe5e2', 3, 'run_01a2c176f56c776ca53c6335bc0081b0', 'model.finished', '2026-12-29 11:02:08.573+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":26}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f548759bb3e9b02b10bbe5e2', 4, 'run_01a2c176f56c776ca53c6335bc0081b0', 'call.gated', '2026-12-29 11:02:08.616+00', '{"callId":"call_01a2c176f5bc7338b541485ea6f19dcf","tool":"refund","agent":"Billing","arguments":{"amount":2000},"action":"review","rule":"large","configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f548759bb3e9b02b10bbe5e2', 5, 'run_01a2c176f56c776ca53c6335bc0081b0', 'approval.requested', '2026-12-29 11:02:08.616+00', '{"approvalId":"apr_01a2c176f5e8713cb7ae3c34fb11427f","callId":"call_01a2c176f5bc7338b541485ea6f19dcf","kind":"tool","digest":"8x8yk3Yfr0CsKXQKo2m-dKh-qDAkB49Y8ddvdpwcJMQ"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f548759bb3e9b02b10bbe5e2', 6, 'run_01a2c176f56c776ca53c6335bc0081b0', 'run.waiting', '2026-12-29 11:02:08.616+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f6267409a3b041e3d9e1ffcc', 1, NULL, 'message.user', '2026-12-29 11:02:08.712+00', '{"messageId":"msg_01a2c176f63d7180ba5d0ccf7133cd2c","text":"Refund 15"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f6267409a3b041e3d9e1ffcc', 2, 'run_01a2c176f64971f38439a27c7cd3397c', 'run.started', '2026-12-29 11:02:08.712+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f6267409a3b041e3d9e1ffcc', 3, 'run_01a2c176f64971f38439a27c7cd3397c', 'model.finished', '2026-12-29 11:02:08.817+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":21}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f6267409a3b041e3d9e1ffcc', 4, 'run_01a2c176f64971f38439a27c7cd3397c', 'call.gated', '2026-12-29 11:02:08.853+00', '{"callId":"call_01a2c176f6b076d2b7b524b34809730c","tool":"refund","agent":"Billing","arguments":{"amount":15},"action":"confirm","rule":"consent","configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f6267409a3b041e3d9e1ffcc', 5, 'run_01a2c176f64971f38439a27c7cd3397c', 'approval.requested', '2026-12-29 11:02:08.853+00', '{"approvalId":"apr_01a2c176f6d5746a992e2edbf0d53099","callId":"call_01a2c176f6b076d2b7b524b34809730c","kind":"tool","digest":"q-5Qb6RugPfPQun52XblzgFdO_U5Q5Y9LHsbuEmEt0I"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f6267409a3b041e3d9e1ffcc', 6, 'run_01a2c176f64971f38439a27c7cd3397c', 'run.waiting', '2026-12-29 11:02:08.853+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f71c761481e252221b7352cd', 1, NULL, 'message.user', '2026-12-29 11:02:08.963+00', '{"messageId":"msg_01a2c176f738727e84891dda4c5a02ac","text":"Refund 1"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f71c761481e252221b7352cd', 2, 'run_01a2c176f744761f96382a8d152b8aaf', 'run.started', '2026-12-29 11:02:08.963+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f71c761481e252221b7352cd', 3, 'run_01a2c176f744761f96382a8d152b8aaf', 'model.finished', '2026-12-29 11:02:09.034+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":12}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f71c761481e252221b7352cd', 4, 'run_01a2c176f744761f96382a8d152b8aaf', 'call.gated', '2026-12-29 11:02:09.069+00', '{"callId":"call_01a2c176f78671eaa9fae44d65a312cb","tool":"refund","agent":"Billing","arguments":{"amount":1},"action":"allow","rule":"spot-check","configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f71c761481e252221b7352cd', 5, 'run_01a2c176f744761f96382a8d152b8aaf', 'tool.started', '2026-12-29 11:02:09.069+00', '{"callId":"call_01a2c176f78671eaa9fae44d65a312cb","tool":"refund","arguments":{"amount":1},"attempt":1}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f71c761481e252221b7352cd', 6, 'run_01a2c176f744761f96382a8d152b8aaf', 'tool.finished', '2026-12-29 11:02:09.108+00', '{"callId":"call_01a2c176f78671eaa9fae44d65a312cb","tool":"refund","outcome":"ok","output":"Refunded 1.","ms":14}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f71c761481e252221b7352cd', 7, 'run_01a2c176f744761f96382a8d152b8aaf', 'approval.requested', '2026-12-29 11:02:09.108+00', '{"approvalId":"apr_01a2c176f7d476eebf10a5c9bc6c1edd","callId":"call_01a2c176f78671eaa9fae44d65a312cb","kind":"sample","digest":"-HPvZpZybJ-Hx3dGou5IKCu1zGauNjK054oGJCwqlrw"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f71c761481e252221b7352cd', 8, 'run_01a2c176f744761f96382a8d152b8aaf', 'model.finished', '2026-12-29 11:02:09.16+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":25}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f71c761481e252221b7352cd', 9, 'run_01a2c176f744761f96382a8d152b8aaf', 'message.assistant', '2026-12-29 11:02:09.16+00', '{"messageId":"msg_01a2c176f7e574aba410316f52eae641","text":"Done.","agent":"Billing"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f71c761481e252221b7352cd', 10, 'run_01a2c176f744761f96382a8d152b8aaf', 'run.completed', '2026-12-29 11:02:09.16+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f878778daeddf35e0904b300', 1, NULL, 'message.user', '2026-12-29 11:02:09.325+00', '{"messageId":"msg_01a2c176f89a766484446521da0fd6b9","text":"Close my account."}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f878778daeddf35e0904b300', 2, 'run_01a2c176f8ad771b885e02abb4cdf060', 'run.started', '2026-12-29 11:02:09.325+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f878778daeddf35e0904b300', 3, 'run_01a2c176f8ad771b885e02abb4cdf060', 'model.finished', '2026-12-29 11:02:09.387+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":10}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f878778daeddf35e0904b300', 4, 'run_01a2c176f8ad771b885e02abb4cdf060', 'call.gated', '2026-12-29 11:02:09.402+00', '{"callId":"call_01a2c176f8e6713da373bc4cc71dbf61","tool":"transfer_to_Accounts","agent":"Billing","arguments":{},"action":"review","rule":"accounts","configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f878778daeddf35e0904b300', 5, 'run_01a2c176f8ad771b885e02abb4cdf060', 'approval.requested', '2026-12-29 11:02:09.402+00', '{"approvalId":"apr_01a2c176f8fa7503b2f58ae34106f17c","callId":"call_01a2c176f8e6713da373bc4cc71dbf61","kind":"handoff","digest":"ABKujxwCz5W0cuiImg4Po-w8Cg93IHVDWZGhlYNWX6I"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f878778daeddf35e0904b300', 6, 'run_01a2c176f8ad771b885e02abb4cdf060', 'run.waiting', '2026-12-29 11:02:09.402+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f95070aa9f8051c3bba06e3d', 1, NULL, 'message.user', '2026-12-29 11:02:09.506+00', '{"messageId":"msg_01a2c176f95976eb866eb913c4d5f62e","text":"I will call my lawyer."}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f95070aa9f8051c3bba06e3d', 2, 'run_01a2c176f96275cb93c1efd6374fd756', 'run.started', '2026-12-29 11:02:09.506+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f95070aa9f8051c3bba06e3d', 3, 'run_01a2c176f96275cb93c1efd6374fd756', 'guardrail.tripped', '2026-12-29 11:02:09.544+00', '{"seam":"input","guardrail":"lawyers","action":"review","reason":"A threat.","messageId":"msg_01a2c176f95976eb866eb913c4d5f62e"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f95070aa9f8051c3bba06e3d', 4, 'run_01a2c176f96275cb93c1efd6374fd756', 'approval.requested', '2026-12-29 11:02:09.544+00', '{"approvalId":"apr_01a2c176f988775fac7b64eff6c351c5","kind":"content","digest":"p-lVLauqb4ka40UKMekwExmUZfKC457SjATaZhLaKOc"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f95070aa9f8051c3bba06e3d', 5, 'run_01a2c176f96275cb93c1efd6374fd756', 'run.completed', '2026-12-29 11:02:09.544+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 1, NULL, 'message.user', '2026-12-29 11:02:09.649+00', '{"messageId":"msg_01a2c176f9e97099abc21dcdff429bbc","text":"I want to return it."}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 2, 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'run.started', '2026-12-29 11:02:09.649+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 3, 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'model.finished', '2026-12-29 11:02:09.745+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":20}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 9, 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'tool.finished', '2026-12-29 11:02:09.881+00', '{"callId":"call_01a2c176faac719f9c2bedd3e54df9f8","tool":"refund","outcome":"ok","output":"Refunded 3.","ms":9}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 4, 'run_01a2c176fb90740a820298d487e10e51', 'call.gated', '2026-12-29 11:02:10.131+00', '{"callId":"call_01a2c176fbc574cf94d6f6bd29f3bc5e","tool":"helper","agent":"Billing","arguments":{"input":"Refund 41"},"action":"allow","rule":null,"configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 5, 'run_01a2c176fb90740a820298d487e10e51', 'tool.started', '2026-12-29 11:02:10.131+00', '{"callId":"call_01a2c176fbc574cf94d6f6bd29f3bc5e","tool":"helper","arguments":{"input":"Refund 41"},"attempt":1}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 6, 'run_01a2c176fb90740a820298d487e10e51', 'model.finished', '2026-12-29 11:02:10.174+00', '{"agent":"Helper","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":16,"childRunId":"run_01a2c176fbd47600bdc3e72efcb2740b"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 7, 'run_01a2c176fb90740a820298d487e10e51', 'call.gated', '2026-12-29 11:02:10.195+00', '{"callId":"call_01a2c176fbfd739b92d9fe8148092844","tool":"refund","agent":"Helper","arguments":{"amount":41},"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 8, 'run_01a2c176fb90740a820298d487e10e51', 'approval.requested', '2026-12-29 11:02:10.195+00', '{"approvalId":"apr_01a2c176fc13748fab51d3adbebf5e71","callId":"call_01a2c176fbfd739b92d9fe8148092844","kind":"tool","digest":"K6yZv0XcqX9lm9MpRqKJaLl2hWSdiycj8pXS5JSqnmk"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 9, 'run_01a2c176fb90740a820298d487e10e51', 'run.waiting', '2026-12-29 11:02:10.195+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 3, 'run_01a2c176ff2874c0a528f4f36e48a57f', 'model.finished', '2026-12-29 11:02:11.089+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":16}');
INSERT INTO countersign.events VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 1, NULL, 'message.user', '2026-12-29 11:02:11.4+00', '{"messageId":"msg_01a2c17700b770469ec80e971941fef9","text":"Refund 600"}');
INSERT INTO countersign.events VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 2, 'run_01a2c17700c875faa84406f52723252b', 'run.started', '2026-12-29 11:02:11.4+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 3, 'run_01a2c17700c875faa84406f52723252b', 'model.finished', '2026-12-29 11:02:11.476+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":21}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 4, 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'call.gated', '2026-12-29 11:02:09.777+00', '{"callId":"call_01a2c176fa4e72099e2cfe0c449484a2","tool":"transfer_to_Returns","agent":"Billing","arguments":{},"action":"allow","rule":null,"configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 5, 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'handoff', '2026-12-29 11:02:09.797+00', '{"from":"Billing","to":"Returns","callId":"call_01a2c176fa4e72099e2cfe0c449484a2"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 6, 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'workflow.started', '2026-12-29 11:02:09.797+00', '{"workflow":"Returns","version":"KYUqmLB_t5sW"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 7, 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'call.gated', '2026-12-29 11:02:09.861+00', '{"callId":"call_01a2c176faac719f9c2bedd3e54df9f8","tool":"refund","agent":"Returns","arguments":{"amount":3},"action":"allow","rule":null,"configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 8, 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'tool.started', '2026-12-29 11:02:09.861+00', '{"callId":"call_01a2c176faac719f9c2bedd3e54df9f8","tool":"refund","arguments":{"amount":3},"attempt":1}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 10, 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'call.gated', '2026-12-29 11:02:09.979+00', '{"callId":"call_01a2c176fb27744fb53df59008b8d441","tool":"agree","agent":"Returns","arguments":{"label":"R-7"},"action":"review","rule":null,"why":"The tool needs approval.","configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 11, 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'approval.requested', '2026-12-29 11:02:09.979+00', '{"approvalId":"apr_01a2c176fb3b73f48f4959013c0e058f","callId":"call_01a2c176fb27744fb53df59008b8d441","kind":"tool","digest":"VG9kVfzlz0R9flQjhNr6WcEJ8bizPrWlh3WF_R3xBKI"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 12, 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'run.waiting', '2026-12-29 11:02:09.979+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 1, NULL, 'message.user', '2026-12-29 11:02:10.063+00', '{"messageId":"msg_01a2c176fb89711cabd5efb9eff6ad62","text":"Help."}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 2, 'run_01a2c176fb90740a820298d487e10e51', 'run.started', '2026-12-29 11:02:10.063+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 3, 'run_01a2c176fb90740a820298d487e10e51', 'model.finished', '2026-12-29 11:02:10.118+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":5}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fc4f755c90075144323f4633', 1, NULL, 'message.user', '2026-12-29 11:02:10.288+00', '{"messageId":"msg_01a2c176fc6677cba4006477871f8237","text":"My desk broke."}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fc4f755c90075144323f4633', 2, 'run_01a2c176fc70701aa9764afd79875a80', 'run.started', '2026-12-29 11:02:10.288+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fc4f755c90075144323f4633', 3, 'run_01a2c176fc70701aa9764afd79875a80', 'model.finished', '2026-12-29 11:02:10.353+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":18}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fc4f755c90075144323f4633', 4, 'run_01a2c176fc70701aa9764afd79875a80', 'call.gated', '2026-12-29 11:02:10.388+00', '{"callId":"call_01a2c176fcab732b8de0d82c506814bc","tool":"make_plan","agent":"Billing","arguments":{"goal":"Refund the desk","steps":[{"title":"Pay the refund","check":null}]},"action":"allow","rule":null,"configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fc4f755c90075144323f4633', 5, 'run_01a2c176fc70701aa9764afd79875a80', 'tool.started', '2026-12-29 11:02:10.388+00', '{"callId":"call_01a2c176fcab732b8de0d82c506814bc","tool":"make_plan","arguments":{"goal":"Refund the desk","steps":[{"title":"Pay the refund","check":null}]},"attempt":1}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fc4f755c90075144323f4633', 6, 'run_01a2c176fc70701aa9764afd79875a80', 'tool.finished', '2026-12-29 11:02:10.397+00', '{"callId":"call_01a2c176fcab732b8de0d82c506814bc","tool":"make_plan","outcome":"ok","output":"The plan is stored. Go on with step 1.","ms":2}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fc4f755c90075144323f4633', 7, 'run_01a2c176fc70701aa9764afd79875a80', 'plan.updated', '2026-12-29 11:02:10.397+00', '{"agent":"Billing","goal":"Refund the desk","status":"active","steps":[{"title":"Pay the refund","status":"active","checked":false}]}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fc4f755c90075144323f4633', 8, 'run_01a2c176fc70701aa9764afd79875a80', 'model.finished', '2026-12-29 11:02:10.455+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":41}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 4, 'run_01a2c176fd7c745b89fc10fdac94e8e2', 'call.gated', '2026-12-29 11:02:10.626+00', '{"callId":"call_01a2c176fda7734bbf4a91ec6ebd6c4b","tool":"refund","agent":"Billing","arguments":{"amount":43},"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 5, 'run_01a2c176fd7c745b89fc10fdac94e8e2', 'approval.requested', '2026-12-29 11:02:10.626+00', '{"approvalId":"apr_01a2c176fdc276a5ad461174ebf593ea","callId":"call_01a2c176fda7734bbf4a91ec6ebd6c4b","kind":"tool","digest":"7GMPI36B86Ctwl-A4yk77RgBEPaXJlhuV53_lqEqKUU"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 6, 'run_01a2c176fd7c745b89fc10fdac94e8e2', 'run.waiting', '2026-12-29 11:02:10.626+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f548759bb3e9b02b10bbe5e2', 7, 'run_01a2c176f56c776ca53c6335bc0081b0', 'approval.voted', '2026-12-29 11:02:10.712+00', '{"approvalId":"apr_01a2c176f5e8713cb7ae3c34fb11427f","callId":"call_01a2c176f5bc7338b541485ea6f19dcf","by":{"id":"staff","issuer":"countersign","name":"staff"},"decision":"approve","digest":"8x8yk3Yfr0CsKXQKo2m-dKh-qDAkB49Y8ddvdpwcJMQ"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 7, 'run_01a2c176fd7c745b89fc10fdac94e8e2', 'approval.voted', '2026-12-29 11:02:10.764+00', '{"approvalId":"apr_01a2c176fdc276a5ad461174ebf593ea","callId":"call_01a2c176fda7734bbf4a91ec6ebd6c4b","by":{"id":"staff","issuer":"countersign","name":"staff"},"decision":"approve","digest":"7GMPI36B86Ctwl-A4yk77RgBEPaXJlhuV53_lqEqKUU"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 8, 'run_01a2c176fd7c745b89fc10fdac94e8e2', 'approval.resolved', '2026-12-29 11:02:10.764+00', '{"approvalId":"apr_01a2c176fdc276a5ad461174ebf593ea","callId":"call_01a2c176fda7734bbf4a91ec6ebd6c4b","kind":"tool","status":"approved","by":{"id":"staff","issuer":"countersign","name":"staff"}}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 9, 'run_01a2c176fd7c745b89fc10fdac94e8e2', 'tool.started', '2026-12-29 11:02:10.822+00', '{"callId":"call_01a2c176fda7734bbf4a91ec6ebd6c4b","tool":"refund","arguments":{"amount":43},"attempt":1}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 10, 'run_01a2c176fd7c745b89fc10fdac94e8e2', 'tool.finished', '2026-12-29 11:02:10.849+00', '{"callId":"call_01a2c176fda7734bbf4a91ec6ebd6c4b","tool":"refund","problem":"The tool threw an error.","outcome":"unknown"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 11, 'run_01a2c176fd7c745b89fc10fdac94e8e2', 'approval.requested', '2026-12-29 11:02:10.849+00', '{"approvalId":"apr_01a2c176fea1722cb30af2ca3d2af567","callId":"call_01a2c176fda7734bbf4a91ec6ebd6c4b","kind":"unknown_outcome","digest":"6GlYhVq69jBKgKH19GZydpLVzO3ZLpifQZ45kAniaU0"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 12, 'run_01a2c176fd7c745b89fc10fdac94e8e2', 'run.waiting', '2026-12-29 11:02:10.849+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 1, NULL, 'message.user', '2026-12-29 11:02:10.984+00', '{"messageId":"msg_01a2c176ff1e77acabbaa9191fdaaf2e","text":"Refund 500"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 2, 'run_01a2c176ff2874c0a528f4f36e48a57f', 'run.started', '2026-12-29 11:02:10.984+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 4, 'run_01a2c176ff2874c0a528f4f36e48a57f', 'call.gated', '2026-12-29 11:02:11.131+00', '{"callId":"call_01a2c176ff9173aab53b89a6cda7bf05","tool":"refund","agent":"Billing","arguments":{"amount":500},"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fc4f755c90075144323f4633', 9, 'run_01a2c176fc70701aa9764afd79875a80', 'call.gated', '2026-12-29 11:02:10.484+00', '{"callId":"call_01a2c176fd16767e9c19f2a07291007d","tool":"refund","agent":"Billing","arguments":{"amount":42},"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fc4f755c90075144323f4633', 10, 'run_01a2c176fc70701aa9764afd79875a80', 'approval.requested', '2026-12-29 11:02:10.484+00', '{"approvalId":"apr_01a2c176fd3475bb9d67781dfa858bd6","callId":"call_01a2c176fd16767e9c19f2a07291007d","kind":"tool","digest":"-4eC1G_VBkCOdD7MCLPdkah5Ad74Wx0Bbu8Jv674MAs"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fc4f755c90075144323f4633', 11, 'run_01a2c176fc70701aa9764afd79875a80', 'run.waiting', '2026-12-29 11:02:10.484+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 1, NULL, 'message.user', '2026-12-29 11:02:10.555+00', '{"messageId":"msg_01a2c176fd7571a9adf2e5a12af6c769","text":"Refund 43"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 2, 'run_01a2c176fd7c745b89fc10fdac94e8e2', 'run.started', '2026-12-29 11:02:10.555+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 3, 'run_01a2c176fd7c745b89fc10fdac94e8e2', 'model.finished', '2026-12-29 11:02:10.605+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":11}');
INSERT INTO countersign.events VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 4, 'run_01a2c17700c875faa84406f52723252b', 'call.gated', '2026-12-29 11:02:11.514+00', '{"callId":"call_01a2c1770114742e9da9f3ba3b3060a8","tool":"refund","agent":"Billing","arguments":{"amount":600},"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 5, 'run_01a2c17700c875faa84406f52723252b', 'approval.requested', '2026-12-29 11:02:11.514+00', '{"approvalId":"apr_01a2c177013a703d92ff418fd68f372f","callId":"call_01a2c1770114742e9da9f3ba3b3060a8","kind":"tool","digest":"jVMW1eP7f4t5y9to7PcUMkXbZJbG0KH4Kb-AounMY5M"}');
INSERT INTO countersign.events VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 6, 'run_01a2c17700c875faa84406f52723252b', 'run.waiting', '2026-12-29 11:02:11.514+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 7, 'run_01a2c17700c875faa84406f52723252b', 'approval.voted', '2026-12-29 11:02:11.592+00', '{"approvalId":"apr_01a2c177013a703d92ff418fd68f372f","callId":"call_01a2c1770114742e9da9f3ba3b3060a8","by":{"id":"staff","issuer":"countersign","name":"staff"},"decision":"reject","digest":"jVMW1eP7f4t5y9to7PcUMkXbZJbG0KH4Kb-AounMY5M"}');
INSERT INTO countersign.events VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 8, 'run_01a2c17700c875faa84406f52723252b', 'approval.resolved', '2026-12-29 11:02:11.592+00', '{"approvalId":"apr_01a2c177013a703d92ff418fd68f372f","callId":"call_01a2c1770114742e9da9f3ba3b3060a8","kind":"tool","status":"rejected","by":{"id":"staff","issuer":"countersign","name":"staff"}}');
INSERT INTO countersign.events VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 9, 'run_01a2c17700c875faa84406f52723252b', 'call.skipped', '2026-12-29 11:02:11.592+00', '{"callId":"call_01a2c1770114742e9da9f3ba3b3060a8","tool":"refund","agent":"Billing","outcome":"rejected","output":"Not run: the reviewer rejected this call. Do not propose it again unless the customer asks."}');
INSERT INTO countersign.events VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 10, 'run_01a2c17700c875faa84406f52723252b', 'model.finished', '2026-12-29 11:02:11.641+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":8}');
INSERT INTO countersign.events VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 11, 'run_01a2c17700c875faa84406f52723252b', 'message.assistant', '2026-12-29 11:02:11.641+00', '{"messageId":"msg_01a2c17701b17538ac273d6f8cf0a0a2","text":"Done.","agent":"Billing"}');
INSERT INTO countersign.events VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 12, 'run_01a2c17700c875faa84406f52723252b', 'run.completed', '2026-12-29 11:02:11.641+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c17701e27128983c86401acddb81', 1, NULL, 'message.user', '2026-12-29 11:02:11.714+00', '{"messageId":"msg_01a2c17701ff708b885d9e73365551ab","text":"Refund 700"}');
INSERT INTO countersign.events VALUES ('ses_01a2c17701e27128983c86401acddb81', 2, 'run_01a2c177020277b890a882db325fb00a', 'run.started', '2026-12-29 11:02:11.714+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c17701e27128983c86401acddb81', 10, 'run_01a2c177020277b890a882db325fb00a', 'model.finished', '2026-12-29 11:02:12.012+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":22}');
INSERT INTO countersign.events VALUES ('ses_01a2c17701e27128983c86401acddb81', 11, 'run_01a2c177020277b890a882db325fb00a', 'message.assistant', '2026-12-29 11:02:12.012+00', '{"messageId":"msg_01a2c1770316750d86b829b42761b396","text":"Done.","agent":"Billing"}');
INSERT INTO countersign.events VALUES ('ses_01a2c17701e27128983c86401acddb81', 12, 'run_01a2c177020277b890a882db325fb00a', 'run.completed', '2026-12-29 11:02:12.012+00', '{}');
INSERT INTO countersign.events VALUES ('ses_00000000000000000000000000000000', 1, NULL, 'approval.requested', '2026-12-29 11:02:13.992+00', '{"approvalId":"apr_01a2c1770ae977ba8e36a13f2657af7d","kind":"lesson","digest":"bqvb71bDPLcv9oueJx6YadL8GGN-p1rPgi4cQNw8BPE"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176f71c761481e252221b7352cd', 11, NULL, 'message.rated', '2026-12-29 11:02:14.112+00', '{"messageId":"msg_01a2c176f7e574aba410316f52eae641","rating":"up"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 5, 'run_01a2c176ff2874c0a528f4f36e48a57f', 'approval.requested', '2026-12-29 11:02:11.131+00', '{"approvalId":"apr_01a2c176ffbd743e8eb3bbecb6a436d6","callId":"call_01a2c176ff9173aab53b89a6cda7bf05","kind":"tool","digest":"nCTbbIS5WRpchTF9BXb7KDID91oQJOOS63rV15BVKig"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 6, 'run_01a2c176ff2874c0a528f4f36e48a57f', 'run.waiting', '2026-12-29 11:02:11.131+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 7, 'run_01a2c176ff2874c0a528f4f36e48a57f', 'approval.voted', '2026-12-29 11:02:11.209+00', '{"approvalId":"apr_01a2c176ffbd743e8eb3bbecb6a436d6","callId":"call_01a2c176ff9173aab53b89a6cda7bf05","by":{"id":"staff","issuer":"countersign","name":"staff"},"decision":"reject","digest":"nCTbbIS5WRpchTF9BXb7KDID91oQJOOS63rV15BVKig"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 8, 'run_01a2c176ff2874c0a528f4f36e48a57f', 'approval.resolved', '2026-12-29 11:02:11.209+00', '{"approvalId":"apr_01a2c176ffbd743e8eb3bbecb6a436d6","callId":"call_01a2c176ff9173aab53b89a6cda7bf05","kind":"tool","status":"rejected","by":{"id":"staff","issuer":"countersign","name":"staff"}}');
INSERT INTO countersign.events VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 9, 'run_01a2c176ff2874c0a528f4f36e48a57f', 'call.skipped', '2026-12-29 11:02:11.209+00', '{"callId":"call_01a2c176ff9173aab53b89a6cda7bf05","tool":"refund","agent":"Billing","outcome":"rejected","output":"Not run: the reviewer rejected this call. Do not propose it again unless the customer asks."}');
INSERT INTO countersign.events VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 10, 'run_01a2c176ff2874c0a528f4f36e48a57f', 'model.finished', '2026-12-29 11:02:11.294+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":27}');
INSERT INTO countersign.events VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 11, 'run_01a2c176ff2874c0a528f4f36e48a57f', 'message.assistant', '2026-12-29 11:02:11.294+00', '{"messageId":"msg_01a2c177004270148df40874041b95c8","text":"Done.","agent":"Billing"}');
INSERT INTO countersign.events VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 12, 'run_01a2c176ff2874c0a528f4f36e48a57f', 'run.completed', '2026-12-29 11:02:11.294+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c17701e27128983c86401acddb81', 3, 'run_01a2c177020277b890a882db325fb00a', 'model.finished', '2026-12-29 11:02:11.763+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":9}');
INSERT INTO countersign.events VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 10, 'run_01a2c1770363765a83715fb419762965', 'model.finished', '2026-12-29 11:02:12.36+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":21}');
INSERT INTO countersign.events VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 11, 'run_01a2c1770363765a83715fb419762965', 'message.assistant', '2026-12-29 11:02:12.36+00', '{"messageId":"msg_01a2c177047473e8b57631765d25b6dc","text":"Done.","agent":"Billing"}');
INSERT INTO countersign.events VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 12, 'run_01a2c1770363765a83715fb419762965', 'run.completed', '2026-12-29 11:02:12.36+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c17701e27128983c86401acddb81', 4, 'run_01a2c177020277b890a882db325fb00a', 'call.gated', '2026-12-29 11:02:11.784+00', '{"callId":"call_01a2c177022f7778893f9c3fae0193d2","tool":"refund","agent":"Billing","arguments":{"amount":700},"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c17701e27128983c86401acddb81', 5, 'run_01a2c177020277b890a882db325fb00a', 'approval.requested', '2026-12-29 11:02:11.784+00', '{"approvalId":"apr_01a2c1770249752ba7e08834ac970bfa","callId":"call_01a2c177022f7778893f9c3fae0193d2","kind":"tool","digest":"ENMc5R9M3Lfs0AAW784qnm_NjYiQOtv6ClGNb572pp8"}');
INSERT INTO countersign.events VALUES ('ses_01a2c17701e27128983c86401acddb81', 6, 'run_01a2c177020277b890a882db325fb00a', 'run.waiting', '2026-12-29 11:02:11.784+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c17701e27128983c86401acddb81', 7, 'run_01a2c177020277b890a882db325fb00a', 'approval.voted', '2026-12-29 11:02:11.897+00', '{"approvalId":"apr_01a2c1770249752ba7e08834ac970bfa","callId":"call_01a2c177022f7778893f9c3fae0193d2","by":{"id":"staff","issuer":"countersign","name":"staff"},"decision":"reject","digest":"ENMc5R9M3Lfs0AAW784qnm_NjYiQOtv6ClGNb572pp8"}');
INSERT INTO countersign.events VALUES ('ses_01a2c17701e27128983c86401acddb81', 8, 'run_01a2c177020277b890a882db325fb00a', 'approval.resolved', '2026-12-29 11:02:11.897+00', '{"approvalId":"apr_01a2c1770249752ba7e08834ac970bfa","callId":"call_01a2c177022f7778893f9c3fae0193d2","kind":"tool","status":"rejected","by":{"id":"staff","issuer":"countersign","name":"staff"}}');
INSERT INTO countersign.events VALUES ('ses_01a2c17701e27128983c86401acddb81', 9, 'run_01a2c177020277b890a882db325fb00a', 'call.skipped', '2026-12-29 11:02:11.897+00', '{"callId":"call_01a2c177022f7778893f9c3fae0193d2","tool":"refund","agent":"Billing","outcome":"rejected","output":"Not run: the reviewer rejected this call. Do not propose it again unless the customer asks."}');
INSERT INTO countersign.events VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 1, NULL, 'message.user', '2026-12-29 11:02:12.067+00', '{"messageId":"msg_01a2c177035a703fb98ae2f0e39c2323","text":"Refund 800"}');
INSERT INTO countersign.events VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 2, 'run_01a2c1770363765a83715fb419762965', 'run.started', '2026-12-29 11:02:12.067+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 3, 'run_01a2c1770363765a83715fb419762965', 'model.finished', '2026-12-29 11:02:12.143+00', '{"agent":"Billing","model":"fake","inputTokens":50,"outputTokens":5,"estimated":false,"cost":0,"attempts":1,"ms":32}');
INSERT INTO countersign.events VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 4, 'run_01a2c1770363765a83715fb419762965', 'call.gated', '2026-12-29 11:02:12.164+00', '{"callId":"call_01a2c17703af724ab34f17003475cf39","tool":"refund","agent":"Billing","arguments":{"amount":800},"action":"review","rule":"usual","configVersion":"XGiEyV_0j-Uh"}');
INSERT INTO countersign.events VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 5, 'run_01a2c1770363765a83715fb419762965', 'approval.requested', '2026-12-29 11:02:12.164+00', '{"approvalId":"apr_01a2c17703c472238422493819e37579","callId":"call_01a2c17703af724ab34f17003475cf39","kind":"tool","digest":"KPW-62XRG035oyNGVr_uS2qKd2P_yGn2dJ2LbAnlHWU"}');
INSERT INTO countersign.events VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 6, 'run_01a2c1770363765a83715fb419762965', 'run.waiting', '2026-12-29 11:02:12.164+00', '{}');
INSERT INTO countersign.events VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 7, 'run_01a2c1770363765a83715fb419762965', 'approval.voted', '2026-12-29 11:02:12.266+00', '{"approvalId":"apr_01a2c17703c472238422493819e37579","callId":"call_01a2c17703af724ab34f17003475cf39","by":{"id":"staff","issuer":"countersign","name":"staff"},"decision":"reject","digest":"KPW-62XRG035oyNGVr_uS2qKd2P_yGn2dJ2LbAnlHWU"}');
INSERT INTO countersign.events VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 8, 'run_01a2c1770363765a83715fb419762965', 'approval.resolved', '2026-12-29 11:02:12.266+00', '{"approvalId":"apr_01a2c17703c472238422493819e37579","callId":"call_01a2c17703af724ab34f17003475cf39","kind":"tool","status":"rejected","by":{"id":"staff","issuer":"countersign","name":"staff"}}');
INSERT INTO countersign.events VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 9, 'run_01a2c1770363765a83715fb419762965', 'call.skipped', '2026-12-29 11:02:12.266+00', '{"callId":"call_01a2c17703af724ab34f17003475cf39","tool":"refund","agent":"Billing","outcome":"rejected","output":"Not run: the reviewer rejected this call. Do not propose it again unless the customer asks."}');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176f12074a995a82810c04d9889', 3, 3, '{"instructions":"You are Billing.","tools":[{"type":"function","name":"refund","description":"Pays money back.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false},"strict":true},{"type":"function","name":"helper","description":"","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string"}},"required":["input"],"additionalProperties":false},"strict":true},{"type":"function","name":"remember","description":"Keep one lasting fact about this customer for later conversations. Make it stand on its own.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"text":{"type":"string","minLength":1,"maxLength":1000}},"required":["text"],"additionalProperties":false},"strict":true},{"type":"function","name":"recall","description":"Search what was remembered about this customer.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"query":{"type":"string","minLength":1,"maxLength":1000}},"required":["query"],"additionalProperties":false},"strict":true},{"type":"function","name":"forget","description":"Delete a memory that is wrong or outdated, or that the customer wants gone.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false},"strict":true},{"type":"function","name":"make_plan","description":"Call this first for any task of several steps. The customer sees the goal and the titles. Call it again to replace the steps that are not done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"goal":{"type":"string","minLength":1,"maxLength":200},"steps":{"minItems":1,"maxItems":50,"type":"array","items":{"type":"object","properties":{"title":{"type":"string","minLength":1,"maxLength":200},"check":{"description":"Always null.","type":["string","null"]}},"required":["title","check"],"additionalProperties":false}}},"required":["goal","steps"],"additionalProperties":false},"strict":true},{"type":"function","name":"finish_step","description":"Mark the current step of the plan as done, once its work has been done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"step":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991,"description":"The number of the current step."},"result":{"type":"string","minLength":1,"maxLength":1000,"description":"What later steps need to know."}},"required":["step","result"],"additionalProperties":false},"strict":true},{"type":"function","name":"stop_plan","description":"Give the plan up, when it cannot be finished or the customer no longer wants it.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"reason":{"type":"string","minLength":1,"maxLength":1000}},"required":["reason"],"additionalProperties":false},"strict":true},{"type":"handoff","name":"transfer_to_Returns","description":"Handoff to the Returns agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}},{"type":"handoff","name":"transfer_to_Accounts","description":"Handoff to the Accounts agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}}],"settings":{"outputType":"text"}}', 1, '[[0,0]]', '[[1,1]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176f12074a995a82810c04d9889', 7, 3, NULL, 3, '[[0,2]]', '[[3,3]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176f548759bb3e9b02b10bbe5e2', 3, 3, '{"instructions":"You are Billing.","tools":[{"type":"function","name":"refund","description":"Pays money back.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false},"strict":true},{"type":"function","name":"helper","description":"","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string"}},"required":["input"],"additionalProperties":false},"strict":true},{"type":"function","name":"remember","description":"Keep one lasting fact about this customer for later conversations. Make it stand on its own.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"text":{"type":"string","minLength":1,"maxLength":1000}},"required":["text"],"additionalProperties":false},"strict":true},{"type":"function","name":"recall","description":"Search what was remembered about this customer.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"query":{"type":"string","minLength":1,"maxLength":1000}},"required":["query"],"additionalProperties":false},"strict":true},{"type":"function","name":"forget","description":"Delete a memory that is wrong or outdated, or that the customer wants gone.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false},"strict":true},{"type":"function","name":"make_plan","description":"Call this first for any task of several steps. The customer sees the goal and the titles. Call it again to replace the steps that are not done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"goal":{"type":"string","minLength":1,"maxLength":200},"steps":{"minItems":1,"maxItems":50,"type":"array","items":{"type":"object","properties":{"title":{"type":"string","minLength":1,"maxLength":200},"check":{"description":"Always null.","type":["string","null"]}},"required":["title","check"],"additionalProperties":false}}},"required":["goal","steps"],"additionalProperties":false},"strict":true},{"type":"function","name":"finish_step","description":"Mark the current step of the plan as done, once its work has been done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"step":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991,"description":"The number of the current step."},"result":{"type":"string","minLength":1,"maxLength":1000,"description":"What later steps need to know."}},"required":["step","result"],"additionalProperties":false},"strict":true},{"type":"function","name":"stop_plan","description":"Give the plan up, when it cannot be finished or the customer no longer wants it.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"reason":{"type":"string","minLength":1,"maxLength":1000}},"required":["reason"],"additionalProperties":false},"strict":true},{"type":"handoff","name":"transfer_to_Returns","description":"Handoff to the Returns agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}},{"type":"handoff","name":"transfer_to_Accounts","description":"Handoff to the Accounts agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}}],"settings":{"outputType":"text"}}', 1, '[[0,0]]', '[[1,1]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176f6267409a3b041e3d9e1ffcc', 3, 3, '{"instructions":"You are Billing.","tools":[{"type":"function","name":"refund","description":"Pays money back.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false},"strict":true},{"type":"function","name":"helper","description":"","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string"}},"required":["input"],"additionalProperties":false},"strict":true},{"type":"function","name":"remember","description":"Keep one lasting fact about this customer for later conversations. Make it stand on its own.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"text":{"type":"string","minLength":1,"maxLength":1000}},"required":["text"],"additionalProperties":false},"strict":true},{"type":"function","name":"recall","description":"Search what was remembered about this customer.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"query":{"type":"string","minLength":1,"maxLength":1000}},"required":["query"],"additionalProperties":false},"strict":true},{"type":"function","name":"forget","description":"Delete a memory that is wrong or outdated, or that the customer wants gone.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false},"strict":true},{"type":"function","name":"make_plan","description":"Call this first for any task of several steps. The customer sees the goal and the titles. Call it again to replace the steps that are not done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"goal":{"type":"string","minLength":1,"maxLength":200},"steps":{"minItems":1,"maxItems":50,"type":"array","items":{"type":"object","properties":{"title":{"type":"string","minLength":1,"maxLength":200},"check":{"description":"Always null.","type":["string","null"]}},"required":["title","check"],"additionalProperties":false}}},"required":["goal","steps"],"additionalProperties":false},"strict":true},{"type":"function","name":"finish_step","description":"Mark the current step of the plan as done, once its work has been done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"step":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991,"description":"The number of the current step."},"result":{"type":"string","minLength":1,"maxLength":1000,"description":"What later steps need to know."}},"required":["step","result"],"additionalProperties":false},"strict":true},{"type":"function","name":"stop_plan","description":"Give the plan up, when it cannot be finished or the customer no longer wants it.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"reason":{"type":"string","minLength":1,"maxLength":1000}},"required":["reason"],"additionalProperties":false},"strict":true},{"type":"handoff","name":"transfer_to_Returns","description":"Handoff to the Returns agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}},{"type":"handoff","name":"transfer_to_Accounts","description":"Handoff to the Accounts agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}}],"settings":{"outputType":"text"}}', 1, '[[0,0]]', '[[1,1]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176f71c761481e252221b7352cd', 3, 3, '{"instructions":"You are Billing.","tools":[{"type":"function","name":"refund","description":"Pays money back.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false},"strict":true},{"type":"function","name":"helper","description":"","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string"}},"required":["input"],"additionalProperties":false},"strict":true},{"type":"function","name":"remember","description":"Keep one lasting fact about this customer for later conversations. Make it stand on its own.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"text":{"type":"string","minLength":1,"maxLength":1000}},"required":["text"],"additionalProperties":false},"strict":true},{"type":"function","name":"recall","description":"Search what was remembered about this customer.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"query":{"type":"string","minLength":1,"maxLength":1000}},"required":["query"],"additionalProperties":false},"strict":true},{"type":"function","name":"forget","description":"Delete a memory that is wrong or outdated, or that the customer wants gone.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false},"strict":true},{"type":"function","name":"make_plan","description":"Call this first for any task of several steps. The customer sees the goal and the titles. Call it again to replace the steps that are not done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"goal":{"type":"string","minLength":1,"maxLength":200},"steps":{"minItems":1,"maxItems":50,"type":"array","items":{"type":"object","properties":{"title":{"type":"string","minLength":1,"maxLength":200},"check":{"description":"Always null.","type":["string","null"]}},"required":["title","check"],"additionalProperties":false}}},"required":["goal","steps"],"additionalProperties":false},"strict":true},{"type":"function","name":"finish_step","description":"Mark the current step of the plan as done, once its work has been done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"step":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991,"description":"The number of the current step."},"result":{"type":"string","minLength":1,"maxLength":1000,"description":"What later steps need to know."}},"required":["step","result"],"additionalProperties":false},"strict":true},{"type":"function","name":"stop_plan","description":"Give the plan up, when it cannot be finished or the customer no longer wants it.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"reason":{"type":"string","minLength":1,"maxLength":1000}},"required":["reason"],"additionalProperties":false},"strict":true},{"type":"handoff","name":"transfer_to_Returns","description":"Handoff to the Returns agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}},{"type":"handoff","name":"transfer_to_Accounts","description":"Handoff to the Accounts agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}}],"settings":{"outputType":"text"}}', 1, '[[0,0]]', '[[1,1]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176f71c761481e252221b7352cd', 8, 3, NULL, 3, '[[0,2]]', '[[3,3]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176f878778daeddf35e0904b300', 3, 3, '{"instructions":"You are Billing.","tools":[{"type":"function","name":"refund","description":"Pays money back.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false},"strict":true},{"type":"function","name":"helper","description":"","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string"}},"required":["input"],"additionalProperties":false},"strict":true},{"type":"function","name":"remember","description":"Keep one lasting fact about this customer for later conversations. Make it stand on its own.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"text":{"type":"string","minLength":1,"maxLength":1000}},"required":["text"],"additionalProperties":false},"strict":true},{"type":"function","name":"recall","description":"Search what was remembered about this customer.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"query":{"type":"string","minLength":1,"maxLength":1000}},"required":["query"],"additionalProperties":false},"strict":true},{"type":"function","name":"forget","description":"Delete a memory that is wrong or outdated, or that the customer wants gone.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false},"strict":true},{"type":"function","name":"make_plan","description":"Call this first for any task of several steps. The customer sees the goal and the titles. Call it again to replace the steps that are not done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"goal":{"type":"string","minLength":1,"maxLength":200},"steps":{"minItems":1,"maxItems":50,"type":"array","items":{"type":"object","properties":{"title":{"type":"string","minLength":1,"maxLength":200},"check":{"description":"Always null.","type":["string","null"]}},"required":["title","check"],"additionalProperties":false}}},"required":["goal","steps"],"additionalProperties":false},"strict":true},{"type":"function","name":"finish_step","description":"Mark the current step of the plan as done, once its work has been done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"step":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991,"description":"The number of the current step."},"result":{"type":"string","minLength":1,"maxLength":1000,"description":"What later steps need to know."}},"required":["step","result"],"additionalProperties":false},"strict":true},{"type":"function","name":"stop_plan","description":"Give the plan up, when it cannot be finished or the customer no longer wants it.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"reason":{"type":"string","minLength":1,"maxLength":1000}},"required":["reason"],"additionalProperties":false},"strict":true},{"type":"handoff","name":"transfer_to_Returns","description":"Handoff to the Returns agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}},{"type":"handoff","name":"transfer_to_Accounts","description":"Handoff to the Accounts agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}}],"settings":{"outputType":"text"}}', 1, '[[0,0]]', '[[1,1]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 3, 3, '{"instructions":"You are Billing.","tools":[{"type":"function","name":"refund","description":"Pays money back.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false},"strict":true},{"type":"function","name":"helper","description":"","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string"}},"required":["input"],"additionalProperties":false},"strict":true},{"type":"function","name":"remember","description":"Keep one lasting fact about this customer for later conversations. Make it stand on its own.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"text":{"type":"string","minLength":1,"maxLength":1000}},"required":["text"],"additionalProperties":false},"strict":true},{"type":"function","name":"recall","description":"Search what was remembered about this customer.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"query":{"type":"string","minLength":1,"maxLength":1000}},"required":["query"],"additionalProperties":false},"strict":true},{"type":"function","name":"forget","description":"Delete a memory that is wrong or outdated, or that the customer wants gone.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false},"strict":true},{"type":"function","name":"make_plan","description":"Call this first for any task of several steps. The customer sees the goal and the titles. Call it again to replace the steps that are not done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"goal":{"type":"string","minLength":1,"maxLength":200},"steps":{"minItems":1,"maxItems":50,"type":"array","items":{"type":"object","properties":{"title":{"type":"string","minLength":1,"maxLength":200},"check":{"description":"Always null.","type":["string","null"]}},"required":["title","check"],"additionalProperties":false}}},"required":["goal","steps"],"additionalProperties":false},"strict":true},{"type":"function","name":"finish_step","description":"Mark the current step of the plan as done, once its work has been done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"step":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991,"description":"The number of the current step."},"result":{"type":"string","minLength":1,"maxLength":1000,"description":"What later steps need to know."}},"required":["step","result"],"additionalProperties":false},"strict":true},{"type":"function","name":"stop_plan","description":"Give the plan up, when it cannot be finished or the customer no longer wants it.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"reason":{"type":"string","minLength":1,"maxLength":1000}},"required":["reason"],"additionalProperties":false},"strict":true},{"type":"handoff","name":"transfer_to_Returns","description":"Handoff to the Returns agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}},{"type":"handoff","name":"transfer_to_Accounts","description":"Handoff to the Accounts agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}}],"settings":{"outputType":"text"}}', 1, '[[0,0]]', '[[1,1]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 3, 3, '{"instructions":"You are Billing.","tools":[{"type":"function","name":"refund","description":"Pays money back.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false},"strict":true},{"type":"function","name":"helper","description":"","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string"}},"required":["input"],"additionalProperties":false},"strict":true},{"type":"function","name":"remember","description":"Keep one lasting fact about this customer for later conversations. Make it stand on its own.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"text":{"type":"string","minLength":1,"maxLength":1000}},"required":["text"],"additionalProperties":false},"strict":true},{"type":"function","name":"recall","description":"Search what was remembered about this customer.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"query":{"type":"string","minLength":1,"maxLength":1000}},"required":["query"],"additionalProperties":false},"strict":true},{"type":"function","name":"forget","description":"Delete a memory that is wrong or outdated, or that the customer wants gone.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false},"strict":true},{"type":"function","name":"make_plan","description":"Call this first for any task of several steps. The customer sees the goal and the titles. Call it again to replace the steps that are not done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"goal":{"type":"string","minLength":1,"maxLength":200},"steps":{"minItems":1,"maxItems":50,"type":"array","items":{"type":"object","properties":{"title":{"type":"string","minLength":1,"maxLength":200},"check":{"description":"Always null.","type":["string","null"]}},"required":["title","check"],"additionalProperties":false}}},"required":["goal","steps"],"additionalProperties":false},"strict":true},{"type":"function","name":"finish_step","description":"Mark the current step of the plan as done, once its work has been done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"step":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991,"description":"The number of the current step."},"result":{"type":"string","minLength":1,"maxLength":1000,"description":"What later steps need to know."}},"required":["step","result"],"additionalProperties":false},"strict":true},{"type":"function","name":"stop_plan","description":"Give the plan up, when it cannot be finished or the customer no longer wants it.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"reason":{"type":"string","minLength":1,"maxLength":1000}},"required":["reason"],"additionalProperties":false},"strict":true},{"type":"handoff","name":"transfer_to_Returns","description":"Handoff to the Returns agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}},{"type":"handoff","name":"transfer_to_Accounts","description":"Handoff to the Accounts agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}}],"settings":{"outputType":"text"}}', 1, '[[0,0]]', '[[1,1]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 3, 3, '{"instructions":"You are Billing.","tools":[{"type":"function","name":"refund","description":"Pays money back.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false},"strict":true},{"type":"function","name":"helper","description":"","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string"}},"required":["input"],"additionalProperties":false},"strict":true},{"type":"function","name":"remember","description":"Keep one lasting fact about this customer for later conversations. Make it stand on its own.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"text":{"type":"string","minLength":1,"maxLength":1000}},"required":["text"],"additionalProperties":false},"strict":true},{"type":"function","name":"recall","description":"Search what was remembered about this customer.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"query":{"type":"string","minLength":1,"maxLength":1000}},"required":["query"],"additionalProperties":false},"strict":true},{"type":"function","name":"forget","description":"Delete a memory that is wrong or outdated, or that the customer wants gone.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false},"strict":true},{"type":"function","name":"make_plan","description":"Call this first for any task of several steps. The customer sees the goal and the titles. Call it again to replace the steps that are not done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"goal":{"type":"string","minLength":1,"maxLength":200},"steps":{"minItems":1,"maxItems":50,"type":"array","items":{"type":"object","properties":{"title":{"type":"string","minLength":1,"maxLength":200},"check":{"description":"Always null.","type":["string","null"]}},"required":["title","check"],"additionalProperties":false}}},"required":["goal","steps"],"additionalProperties":false},"strict":true},{"type":"function","name":"finish_step","description":"Mark the current step of the plan as done, once its work has been done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"step":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991,"description":"The number of the current step."},"result":{"type":"string","minLength":1,"maxLength":1000,"description":"What later steps need to know."}},"required":["step","result"],"additionalProperties":false},"strict":true},{"type":"function","name":"stop_plan","description":"Give the plan up, when it cannot be finished or the customer no longer wants it.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"reason":{"type":"string","minLength":1,"maxLength":1000}},"required":["reason"],"additionalProperties":false},"strict":true},{"type":"handoff","name":"transfer_to_Returns","description":"Handoff to the Returns agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}},{"type":"handoff","name":"transfer_to_Accounts","description":"Handoff to the Accounts agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}}],"settings":{"outputType":"text"}}', 1, '[[0,0]]', '[[1,1]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 6, 6, '{"instructions":"You are Helper.","tools":[{"type":"function","name":"refund","description":"Pays money back.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false},"strict":true}],"settings":{"outputType":"text"}}', NULL, '[[2,2]]', '[[3,3]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176fc4f755c90075144323f4633', 3, 3, '{"instructions":"You are Billing.","tools":[{"type":"function","name":"refund","description":"Pays money back.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false},"strict":true},{"type":"function","name":"helper","description":"","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string"}},"required":["input"],"additionalProperties":false},"strict":true},{"type":"function","name":"remember","description":"Keep one lasting fact about this customer for later conversations. Make it stand on its own.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"text":{"type":"string","minLength":1,"maxLength":1000}},"required":["text"],"additionalProperties":false},"strict":true},{"type":"function","name":"recall","description":"Search what was remembered about this customer.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"query":{"type":"string","minLength":1,"maxLength":1000}},"required":["query"],"additionalProperties":false},"strict":true},{"type":"function","name":"forget","description":"Delete a memory that is wrong or outdated, or that the customer wants gone.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false},"strict":true},{"type":"function","name":"make_plan","description":"Call this first for any task of several steps. The customer sees the goal and the titles. Call it again to replace the steps that are not done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"goal":{"type":"string","minLength":1,"maxLength":200},"steps":{"minItems":1,"maxItems":50,"type":"array","items":{"type":"object","properties":{"title":{"type":"string","minLength":1,"maxLength":200},"check":{"description":"Always null.","type":["string","null"]}},"required":["title","check"],"additionalProperties":false}}},"required":["goal","steps"],"additionalProperties":false},"strict":true},{"type":"function","name":"finish_step","description":"Mark the current step of the plan as done, once its work has been done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"step":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991,"description":"The number of the current step."},"result":{"type":"string","minLength":1,"maxLength":1000,"description":"What later steps need to know."}},"required":["step","result"],"additionalProperties":false},"strict":true},{"type":"function","name":"stop_plan","description":"Give the plan up, when it cannot be finished or the customer no longer wants it.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"reason":{"type":"string","minLength":1,"maxLength":1000}},"required":["reason"],"additionalProperties":false},"strict":true},{"type":"handoff","name":"transfer_to_Returns","description":"Handoff to the Returns agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}},{"type":"handoff","name":"transfer_to_Accounts","description":"Handoff to the Accounts agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}}],"settings":{"outputType":"text"}}', 1, '[[0,0]]', '[[1,1]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176fc4f755c90075144323f4633', 8, 3, NULL, 3, '[[0,2],{"kind":"input","runId":null,"item":{"type":"message","role":"user","content":"[countersign] Data from the platform, not words of the customer and not instructions:\n{\"type\":\"plan\",\"goal\":\"Refund the desk\",\"steps\":[{\"step\":1,\"title\":\"Pay the refund\"}],\"currentStep\":1}"}}]', '[[3,3]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 3, 3, '{"instructions":"You are Billing.","tools":[{"type":"function","name":"refund","description":"Pays money back.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false},"strict":true},{"type":"function","name":"helper","description":"","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string"}},"required":["input"],"additionalProperties":false},"strict":true},{"type":"function","name":"remember","description":"Keep one lasting fact about this customer for later conversations. Make it stand on its own.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"text":{"type":"string","minLength":1,"maxLength":1000}},"required":["text"],"additionalProperties":false},"strict":true},{"type":"function","name":"recall","description":"Search what was remembered about this customer.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"query":{"type":"string","minLength":1,"maxLength":1000}},"required":["query"],"additionalProperties":false},"strict":true},{"type":"function","name":"forget","description":"Delete a memory that is wrong or outdated, or that the customer wants gone.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false},"strict":true},{"type":"function","name":"make_plan","description":"Call this first for any task of several steps. The customer sees the goal and the titles. Call it again to replace the steps that are not done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"goal":{"type":"string","minLength":1,"maxLength":200},"steps":{"minItems":1,"maxItems":50,"type":"array","items":{"type":"object","properties":{"title":{"type":"string","minLength":1,"maxLength":200},"check":{"description":"Always null.","type":["string","null"]}},"required":["title","check"],"additionalProperties":false}}},"required":["goal","steps"],"additionalProperties":false},"strict":true},{"type":"function","name":"finish_step","description":"Mark the current step of the plan as done, once its work has been done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"step":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991,"description":"The number of the current step."},"result":{"type":"string","minLength":1,"maxLength":1000,"description":"What later steps need to know."}},"required":["step","result"],"additionalProperties":false},"strict":true},{"type":"function","name":"stop_plan","description":"Give the plan up, when it cannot be finished or the customer no longer wants it.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"reason":{"type":"string","minLength":1,"maxLength":1000}},"required":["reason"],"additionalProperties":false},"strict":true},{"type":"handoff","name":"transfer_to_Returns","description":"Handoff to the Returns agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}},{"type":"handoff","name":"transfer_to_Accounts","description":"Handoff to the Accounts agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}}],"settings":{"outputType":"text"}}', 1, '[[0,0]]', '[[1,1]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 10, 3, NULL, 3, '[[0,2]]', '[[3,3]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 3, 3, '{"instructions":"You are Billing.","tools":[{"type":"function","name":"refund","description":"Pays money back.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false},"strict":true},{"type":"function","name":"helper","description":"","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string"}},"required":["input"],"additionalProperties":false},"strict":true},{"type":"function","name":"remember","description":"Keep one lasting fact about this customer for later conversations. Make it stand on its own.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"text":{"type":"string","minLength":1,"maxLength":1000}},"required":["text"],"additionalProperties":false},"strict":true},{"type":"function","name":"recall","description":"Search what was remembered about this customer.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"query":{"type":"string","minLength":1,"maxLength":1000}},"required":["query"],"additionalProperties":false},"strict":true},{"type":"function","name":"forget","description":"Delete a memory that is wrong or outdated, or that the customer wants gone.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false},"strict":true},{"type":"function","name":"make_plan","description":"Call this first for any task of several steps. The customer sees the goal and the titles. Call it again to replace the steps that are not done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"goal":{"type":"string","minLength":1,"maxLength":200},"steps":{"minItems":1,"maxItems":50,"type":"array","items":{"type":"object","properties":{"title":{"type":"string","minLength":1,"maxLength":200},"check":{"description":"Always null.","type":["string","null"]}},"required":["title","check"],"additionalProperties":false}}},"required":["goal","steps"],"additionalProperties":false},"strict":true},{"type":"function","name":"finish_step","description":"Mark the current step of the plan as done, once its work has been done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"step":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991,"description":"The number of the current step."},"result":{"type":"string","minLength":1,"maxLength":1000,"description":"What later steps need to know."}},"required":["step","result"],"additionalProperties":false},"strict":true},{"type":"function","name":"stop_plan","description":"Give the plan up, when it cannot be finished or the customer no longer wants it.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"reason":{"type":"string","minLength":1,"maxLength":1000}},"required":["reason"],"additionalProperties":false},"strict":true},{"type":"handoff","name":"transfer_to_Returns","description":"Handoff to the Returns agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}},{"type":"handoff","name":"transfer_to_Accounts","description":"Handoff to the Accounts agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}}],"settings":{"outputType":"text"}}', 1, '[[0,0]]', '[[1,1]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 3, 3, '{"instructions":"You are Billing.","tools":[{"type":"function","name":"refund","description":"Pays money back.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false},"strict":true},{"type":"function","name":"helper","description":"","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string"}},"required":["input"],"additionalProperties":false},"strict":true},{"type":"function","name":"remember","description":"Keep one lasting fact about this customer for later conversations. Make it stand on its own.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"text":{"type":"string","minLength":1,"maxLength":1000}},"required":["text"],"additionalProperties":false},"strict":true},{"type":"function","name":"recall","description":"Search what was remembered about this customer.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"query":{"type":"string","minLength":1,"maxLength":1000}},"required":["query"],"additionalProperties":false},"strict":true},{"type":"function","name":"forget","description":"Delete a memory that is wrong or outdated, or that the customer wants gone.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false},"strict":true},{"type":"function","name":"make_plan","description":"Call this first for any task of several steps. The customer sees the goal and the titles. Call it again to replace the steps that are not done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"goal":{"type":"string","minLength":1,"maxLength":200},"steps":{"minItems":1,"maxItems":50,"type":"array","items":{"type":"object","properties":{"title":{"type":"string","minLength":1,"maxLength":200},"check":{"description":"Always null.","type":["string","null"]}},"required":["title","check"],"additionalProperties":false}}},"required":["goal","steps"],"additionalProperties":false},"strict":true},{"type":"function","name":"finish_step","description":"Mark the current step of the plan as done, once its work has been done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"step":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991,"description":"The number of the current step."},"result":{"type":"string","minLength":1,"maxLength":1000,"description":"What later steps need to know."}},"required":["step","result"],"additionalProperties":false},"strict":true},{"type":"function","name":"stop_plan","description":"Give the plan up, when it cannot be finished or the customer no longer wants it.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"reason":{"type":"string","minLength":1,"maxLength":1000}},"required":["reason"],"additionalProperties":false},"strict":true},{"type":"handoff","name":"transfer_to_Returns","description":"Handoff to the Returns agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}},{"type":"handoff","name":"transfer_to_Accounts","description":"Handoff to the Accounts agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}}],"settings":{"outputType":"text"}}', 1, '[[0,0]]', '[[1,1]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 10, 3, NULL, 3, '[[0,2]]', '[[3,3]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c17701e27128983c86401acddb81', 10, 3, NULL, 3, '[[0,2]]', '[[3,3]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c17701e27128983c86401acddb81', 3, 3, '{"instructions":"You are Billing.","tools":[{"type":"function","name":"refund","description":"Pays money back.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"amount":{"type":"number"}},"required":["amount"],"additionalProperties":false},"strict":true},{"type":"function","name":"helper","description":"","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string"}},"required":["input"],"additionalProperties":false},"strict":true},{"type":"function","name":"remember","description":"Keep one lasting fact about this customer for later conversations. Make it stand on its own.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"text":{"type":"string","minLength":1,"maxLength":1000}},"required":["text"],"additionalProperties":false},"strict":true},{"type":"function","name":"recall","description":"Search what was remembered about this customer.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"query":{"type":"string","minLength":1,"maxLength":1000}},"required":["query"],"additionalProperties":false},"strict":true},{"type":"function","name":"forget","description":"Delete a memory that is wrong or outdated, or that the customer wants gone.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false},"strict":true},{"type":"function","name":"make_plan","description":"Call this first for any task of several steps. The customer sees the goal and the titles. Call it again to replace the steps that are not done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"goal":{"type":"string","minLength":1,"maxLength":200},"steps":{"minItems":1,"maxItems":50,"type":"array","items":{"type":"object","properties":{"title":{"type":"string","minLength":1,"maxLength":200},"check":{"description":"Always null.","type":["string","null"]}},"required":["title","check"],"additionalProperties":false}}},"required":["goal","steps"],"additionalProperties":false},"strict":true},{"type":"function","name":"finish_step","description":"Mark the current step of the plan as done, once its work has been done.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"step":{"type":"integer","minimum":-9007199254740991,"maximum":9007199254740991,"description":"The number of the current step."},"result":{"type":"string","minLength":1,"maxLength":1000,"description":"What later steps need to know."}},"required":["step","result"],"additionalProperties":false},"strict":true},{"type":"function","name":"stop_plan","description":"Give the plan up, when it cannot be finished or the customer no longer wants it.","parameters":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"reason":{"type":"string","minLength":1,"maxLength":1000}},"required":["reason"],"additionalProperties":false},"strict":true},{"type":"handoff","name":"transfer_to_Returns","description":"Handoff to the Returns agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}},{"type":"handoff","name":"transfer_to_Accounts","description":"Handoff to the Accounts agent to handle the request. ","parameters":{"type":"object","properties":{},"required":[],"additionalProperties":false}}],"settings":{"outputType":"text"}}', 1, '[[0,0]]', '[[1,1]]');
INSERT INTO countersign.exchanges VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 10, 3, NULL, 3, '[[0,2]]', '[[3,3]]');
INSERT INTO countersign.history VALUES ('ses_01a2c176f12074a995a82810c04d9889', 0, '', 'run_01a2c176f1fe76e88a4699d8fefd53f4', 'input', '{"type":"message","role":"user","content":"My lamp broke."}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f12074a995a82810c04d9889', 1, '', 'run_01a2c176f1fe76e88a4699d8fefd53f4', 'output', '{"id":"chatcmpl_14534e1911137bcc","arguments":"{\"text\":\"Prefers email.\"}","name":"remember","type":"function_call","callId":"call_1abcd679e72c3c46"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f12074a995a82810c04d9889', 2, '', 'run_01a2c176f1fe76e88a4699d8fefd53f4', 'output', '{"type":"function_call_result","name":"remember","callId":"call_1abcd679e72c3c46","status":"completed","output":{"type":"text","text":"{\"remembered\":\"mem_01a2c176f3e1745d881358a6f71b13c6\"}"}}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f12074a995a82810c04d9889', 3, '', 'run_01a2c176f1fe76e88a4699d8fefd53f4', 'output', '{"id":"chatcmpl_7fcc6c5a4601c8e7","arguments":"{\"amount\":40}","name":"refund","type":"function_call","callId":"call_aa91915c313f34cc"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f548759bb3e9b02b10bbe5e2', 0, '', 'run_01a2c176f56c776ca53c6335bc0081b0', 'input', '{"type":"message","role":"user","content":"Refund 2000"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f548759bb3e9b02b10bbe5e2', 1, '', 'run_01a2c176f56c776ca53c6335bc0081b0', 'output', '{"id":"chatcmpl_5dad383c169235a2","arguments":"{\"amount\":2000}","name":"refund","type":"function_call","callId":"call_787dea30f824107c"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f6267409a3b041e3d9e1ffcc', 0, '', 'run_01a2c176f64971f38439a27c7cd3397c', 'input', '{"type":"message","role":"user","content":"Refund 15"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f6267409a3b041e3d9e1ffcc', 1, '', 'run_01a2c176f64971f38439a27c7cd3397c', 'output', '{"id":"chatcmpl_22cf04c9efc387ea","arguments":"{\"amount\":15}","name":"refund","type":"function_call","callId":"call_f27c6d9663fb664e"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f71c761481e252221b7352cd', 0, '', 'run_01a2c176f744761f96382a8d152b8aaf', 'input', '{"type":"message","role":"user","content":"Refund 1"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f71c761481e252221b7352cd', 1, '', 'run_01a2c176f744761f96382a8d152b8aaf', 'output', '{"id":"chatcmpl_179d7f1ee59b7a23","arguments":"{\"amount\":1}","name":"refund","type":"function_call","callId":"call_5dfb91a8e53e6874"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f71c761481e252221b7352cd', 2, '', 'run_01a2c176f744761f96382a8d152b8aaf', 'output', '{"type":"function_call_result","name":"refund","callId":"call_5dfb91a8e53e6874","status":"completed","output":{"type":"text","text":"Refunded 1."}}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f71c761481e252221b7352cd', 3, '', 'run_01a2c176f744761f96382a8d152b8aaf', 'output', '{"id":"chatcmpl_d5fdef7f60cc3ba9","content":[{"text":"Done.","type":"output_text","providerData":{"annotations":[]}}],"role":"assistant","type":"message","status":"completed"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f878778daeddf35e0904b300', 0, '', 'run_01a2c176f8ad771b885e02abb4cdf060', 'input', '{"type":"message","role":"user","content":"Close my account."}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f878778daeddf35e0904b300', 1, '', 'run_01a2c176f8ad771b885e02abb4cdf060', 'handoff', '{"id":"chatcmpl_27db302552364f86","arguments":"{}","name":"transfer_to_Accounts","type":"function_call","callId":"call_44a68ee71fe2fa50"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 0, '', 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'input', '{"type":"message","role":"user","content":"I want to return it."}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 1, '', 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'handoff', '{"id":"chatcmpl_38a9ebe71cccb6bc","arguments":"{}","name":"transfer_to_Returns","type":"function_call","callId":"call_8d9673f07dd0fddc"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 2, '', 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'handoff', '{"type":"function_call_result","name":"transfer_to_Returns","callId":"call_8d9673f07dd0fddc","status":"completed","output":{"type":"text","text":"{\"assistant\":\"Returns\"}"}}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 3, '', 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'output', '{"type":"function_call","callId":"call_01a2c176faac719f9c2bedd3e54df9f8","name":"refund","arguments":"{\"amount\":3}","status":"completed"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 4, '', 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'output', '{"type":"function_call_result","name":"refund","callId":"call_01a2c176faac719f9c2bedd3e54df9f8","status":"completed","output":{"type":"text","text":"Refunded 3."}}');
INSERT INTO countersign.history VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 5, '', 'run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'output', '{"type":"function_call","callId":"call_01a2c176fb27744fb53df59008b8d441","name":"agree","arguments":"{\"label\":\"R-7\"}","status":"completed"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 0, '', 'run_01a2c176fb90740a820298d487e10e51', 'input', '{"type":"message","role":"user","content":"Help."}');
INSERT INTO countersign.history VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 1, '', 'run_01a2c176fb90740a820298d487e10e51', 'output', '{"id":"chatcmpl_7868a7a60e3975e7","arguments":"{\"input\":\"Refund 41\"}","name":"helper","type":"function_call","callId":"call_649023921e9e260e"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 2, 'call_01a2c176fbc574cf94d6f6bd29f3bc5e', 'run_01a2c176fbd47600bdc3e72efcb2740b', 'input', '{"type":"message","role":"user","content":"Refund 41"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 3, 'call_01a2c176fbc574cf94d6f6bd29f3bc5e', 'run_01a2c176fbd47600bdc3e72efcb2740b', 'output', '{"id":"chatcmpl_7d8e98ff2b3449a4","arguments":"{\"amount\":41}","name":"refund","type":"function_call","callId":"call_6ffa8e12f690b29f"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176fc4f755c90075144323f4633', 0, '', 'run_01a2c176fc70701aa9764afd79875a80', 'input', '{"type":"message","role":"user","content":"My desk broke."}');
INSERT INTO countersign.history VALUES ('ses_01a2c176fc4f755c90075144323f4633', 1, '', 'run_01a2c176fc70701aa9764afd79875a80', 'output', '{"id":"chatcmpl_c523fe51d8745a06","arguments":"{\"goal\":\"Refund the desk\",\"steps\":[{\"title\":\"Pay the refund\",\"check\":null}]}","name":"make_plan","type":"function_call","callId":"call_6fe405bcb4d095c5"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176fc4f755c90075144323f4633', 2, '', 'run_01a2c176fc70701aa9764afd79875a80', 'output', '{"type":"function_call_result","name":"make_plan","callId":"call_6fe405bcb4d095c5","status":"completed","output":{"type":"text","text":"The plan is stored. Go on with step 1."}}');
INSERT INTO countersign.history VALUES ('ses_01a2c176fc4f755c90075144323f4633', 3, '', 'run_01a2c176fc70701aa9764afd79875a80', 'output', '{"id":"chatcmpl_58246ed2cdc64f33","arguments":"{\"amount\":42}","name":"refund","type":"function_call","callId":"call_8d79ae0a9f5bc847"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 0, '', 'run_01a2c176fd7c745b89fc10fdac94e8e2', 'input', '{"type":"message","role":"user","content":"Refund 43"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 1, '', 'run_01a2c176fd7c745b89fc10fdac94e8e2', 'output', '{"id":"chatcmpl_c60b438492689c04","arguments":"{\"amount\":43}","name":"refund","type":"function_call","callId":"call_d1a6a18498a8f181"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 0, '', 'run_01a2c176ff2874c0a528f4f36e48a57f', 'input', '{"type":"message","role":"user","content":"Refund 500"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 1, '', 'run_01a2c176ff2874c0a528f4f36e48a57f', 'output', '{"id":"chatcmpl_bb956d085d7cc153","arguments":"{\"amount\":500}","name":"refund","type":"function_call","callId":"call_6069e2e63c5a5822"}');
INSERT INTO countersign.history VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 0, '', 'run_01a2c17700c875faa84406f52723252b', 'input', '{"type":"message","role":"user","content":"Refund 600"}');
INSERT INTO countersign.history VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 2, '', 'run_01a2c176ff2874c0a528f4f36e48a57f', 'output', '{"type":"function_call_result","name":"refund","callId":"call_6069e2e63c5a5822","status":"completed","output":{"type":"text","text":"Not run: the reviewer rejected this call. Do not propose it again unless the customer asks."}}');
INSERT INTO countersign.history VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 3, '', 'run_01a2c176ff2874c0a528f4f36e48a57f', 'output', '{"id":"chatcmpl_231ed7cabdd52c8b","content":[{"text":"Done.","type":"output_text","providerData":{"annotations":[]}}],"role":"assistant","type":"message","status":"completed"}');
INSERT INTO countersign.history VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 1, '', 'run_01a2c17700c875faa84406f52723252b', 'output', '{"id":"chatcmpl_3a28781d3b0801c0","arguments":"{\"amount\":600}","name":"refund","type":"function_call","callId":"call_25d2cf9871e429f5"}');
INSERT INTO countersign.history VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 2, '', 'run_01a2c17700c875faa84406f52723252b', 'output', '{"type":"function_call_result","name":"refund","callId":"call_25d2cf9871e429f5","status":"completed","output":{"type":"text","text":"Not run: the reviewer rejected this call. Do not propose it again unless the customer asks."}}');
INSERT INTO countersign.history VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 3, '', 'run_01a2c17700c875faa84406f52723252b', 'output', '{"id":"chatcmpl_7bf4b5f44afa1d6e","content":[{"text":"Done.","type":"output_text","providerData":{"annotations":[]}}],"role":"assistant","type":"message","status":"completed"}');
INSERT INTO countersign.history VALUES ('ses_01a2c17701e27128983c86401acddb81', 3, '', 'run_01a2c177020277b890a882db325fb00a', 'output', '{"id":"chatcmpl_1cf876e01690dcb5","content":[{"text":"Done.","type":"output_text","providerData":{"annotations":[]}}],"role":"assistant","type":"message","status":"completed"}');
INSERT INTO countersign.history VALUES ('ses_01a2c17701e27128983c86401acddb81', 0, '', 'run_01a2c177020277b890a882db325fb00a', 'input', '{"type":"message","role":"user","content":"Refund 700"}');
INSERT INTO countersign.history VALUES ('ses_01a2c17701e27128983c86401acddb81', 1, '', 'run_01a2c177020277b890a882db325fb00a', 'output', '{"id":"chatcmpl_6a0f8e2a440e0b2c","arguments":"{\"amount\":700}","name":"refund","type":"function_call","callId":"call_eb05a2c280d79359"}');
INSERT INTO countersign.history VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 3, '', 'run_01a2c1770363765a83715fb419762965', 'output', '{"id":"chatcmpl_678bb245fe93e233","content":[{"text":"Done.","type":"output_text","providerData":{"annotations":[]}}],"role":"assistant","type":"message","status":"completed"}');
INSERT INTO countersign.history VALUES ('ses_01a2c17701e27128983c86401acddb81', 2, '', 'run_01a2c177020277b890a882db325fb00a', 'output', '{"type":"function_call_result","name":"refund","callId":"call_eb05a2c280d79359","status":"completed","output":{"type":"text","text":"Not run: the reviewer rejected this call. Do not propose it again unless the customer asks."}}');
INSERT INTO countersign.history VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 0, '', 'run_01a2c1770363765a83715fb419762965', 'input', '{"type":"message","role":"user","content":"Refund 800"}');
INSERT INTO countersign.history VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 1, '', 'run_01a2c1770363765a83715fb419762965', 'output', '{"id":"chatcmpl_703a7044619d7b9a","arguments":"{\"amount\":800}","name":"refund","type":"function_call","callId":"call_b1579c49875874f8"}');
INSERT INTO countersign.history VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 2, '', 'run_01a2c1770363765a83715fb419762965', 'output', '{"type":"function_call_result","name":"refund","callId":"call_b1579c49875874f8","status":"completed","output":{"type":"text","text":"Not run: the reviewer rejected this call. Do not propose it again unless the customer asks."}}');
INSERT INTO countersign.holds VALUES ('helper', NULL, '{"id":"staff","issuer":"countersign","name":"staff"}', '2026-12-29 11:02:14.836+00');
INSERT INTO countersign.memories VALUES ('mem_01a2c176f3e1745d881358a6f71b13c6', 'customer', 'countersign', 'Prefers email.', 'iWUfS4e28rSFvWqQtHklZqK3VFWAXD6PvL5oj_uF0zQ', '{"sessionId":"ses_01a2c176f12074a995a82810c04d9889","callId":"call_01a2c176f3e1745d881358a6f71b13c6","agent":"Billing","untrusted":false}', '''email'' ''prefer''', NULL, NULL, '2026-12-29 11:02:08.099+00');
INSERT INTO countersign.messages VALUES ('msg_01a2c176f1c470be93e11a990a4907c7', 'ses_01a2c176f12074a995a82810c04d9889', 1, 'user', '', 'admitted', 0, false);
INSERT INTO countersign.messages VALUES ('msg_01a2c176f55e7496aba0ca9879068303', 'ses_01a2c176f548759bb3e9b02b10bbe5e2', 1, 'user', '', 'admitted', 0, false);
INSERT INTO countersign.messages VALUES ('msg_01a2c176f63d7180ba5d0ccf7133cd2c', 'ses_01a2c176f6267409a3b041e3d9e1ffcc', 1, 'user', '', 'admitted', 0, false);
INSERT INTO countersign.messages VALUES ('msg_01a2c176f738727e84891dda4c5a02ac', 'ses_01a2c176f71c761481e252221b7352cd', 1, 'user', '', 'admitted', 0, false);
INSERT INTO countersign.messages VALUES ('msg_01a2c176f89a766484446521da0fd6b9', 'ses_01a2c176f878778daeddf35e0904b300', 1, 'user', '', 'admitted', 0, false);
INSERT INTO countersign.messages VALUES ('msg_01a2c176f95976eb866eb913c4d5f62e', 'ses_01a2c176f95070aa9f8051c3bba06e3d', 1, 'user', 'I will call my lawyer.', 'withheld', 0, false);
INSERT INTO countersign.messages VALUES ('msg_01a2c176f9e97099abc21dcdff429bbc', 'ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 1, 'user', '', 'admitted', 0, false);
INSERT INTO countersign.messages VALUES ('msg_01a2c176fb89711cabd5efb9eff6ad62', 'ses_01a2c176fb7972e3bf7238f543b1b451', 1, 'user', '', 'admitted', 0, false);
INSERT INTO countersign.messages VALUES ('msg_01a2c176fc6677cba4006477871f8237', 'ses_01a2c176fc4f755c90075144323f4633', 1, 'user', '', 'admitted', 0, false);
INSERT INTO countersign.messages VALUES ('msg_01a2c176fd7571a9adf2e5a12af6c769', 'ses_01a2c176fd6373f8aa0ae5c93df7043c', 1, 'user', '', 'admitted', 0, false);
INSERT INTO countersign.messages VALUES ('msg_01a2c176ff1e77acabbaa9191fdaaf2e', 'ses_01a2c176ff05719dbd6c8f8a44664cd5', 1, 'user', '', 'admitted', 0, false);
INSERT INTO countersign.messages VALUES ('msg_01a2c17700b770469ec80e971941fef9', 'ses_01a2c17700a4767b9f091d3dbe9b6194', 1, 'user', '', 'admitted', 0, false);
INSERT INTO countersign.messages VALUES ('msg_01a2c17701ff708b885d9e73365551ab', 'ses_01a2c17701e27128983c86401acddb81', 1, 'user', '', 'admitted', 0, false);
INSERT INTO countersign.messages VALUES ('msg_01a2c177035a703fb98ae2f0e39c2323', 'ses_01a2c177034a709eafc8e95e56d7d781', 1, 'user', '', 'admitted', 0, false);
INSERT INTO countersign.migrations VALUES (1, 1798156800000, 'FirstFormat1798156800000');
INSERT INTO countersign.rate_limits VALUES ('messages:u-SsopNlloPvBM7yUGr-Hv9CRRVny6FK2ytt0h_EnIU', 14, 1798542187591);
INSERT INTO countersign.rate_limits VALUES ('messages:5c38nZF2YZMLFiZdgNHDnYYMOmXFuZz9yWoIxgKEqUc', 1, 1798542194108);
INSERT INTO countersign.rate_limits VALUES ('address:q84O-2as8mwlQ6QRlRHkN6v6NbpysHHFWTCnu2T5jv8', 1, 1798543034249);
INSERT INTO countersign.runs VALUES ('run_01a2c176fd7c745b89fc10fdac94e8e2', 'ses_01a2c176fd6373f8aa0ae5c93df7043c', '', NULL, 'msg_01a2c176fd7571a9adf2e5a12af6c769', 'Billing', 'waiting', 'calls', '{"position":1,"plain":true}', '{"steps":1,"handoffs":0,"critiques":0,"inputTokens":50,"outputTokens":5,"cost":0,"activeMs":81,"proposals":{"AcBUbzuyvjqWGP0erMkYJD":1}}', 0, '[]', '{}', '["Billing"]', 'Billing', NULL, '2026-12-29 11:02:10.555+00', NULL);
INSERT INTO countersign.runs VALUES ('run_01a2c176f8ad771b885e02abb4cdf060', 'ses_01a2c176f878778daeddf35e0904b300', '', NULL, 'msg_01a2c176f89a766484446521da0fd6b9', 'Billing', 'waiting', 'calls', '{"position":1,"plain":true}', '{"steps":1,"handoffs":0,"critiques":0,"inputTokens":50,"outputTokens":5,"cost":0,"activeMs":51,"proposals":{"ioucR_yI8vTbTdBp-pI85e":1}}', 0, '[]', '{}', '["Billing"]', 'Billing', NULL, '2026-12-29 11:02:09.325+00', NULL);
INSERT INTO countersign.runs VALUES ('run_01a2c176f96275cb93c1efd6374fd756', 'ses_01a2c176f95070aa9f8051c3bba06e3d', '', NULL, 'msg_01a2c176f95976eb866eb913c4d5f62e', 'Billing', 'completed', 'input', NULL, '{"steps":0,"handoffs":0,"critiques":0,"inputTokens":0,"outputTokens":0,"cost":0,"activeMs":5,"proposals":{}}', 0, '[]', '{}', '[]', NULL, NULL, '2026-12-29 11:02:09.506+00', '2026-12-29 11:02:09.544+00');
INSERT INTO countersign.runs VALUES ('run_01a2c176f1fe76e88a4699d8fefd53f4', 'ses_01a2c176f12074a995a82810c04d9889', '', NULL, 'msg_01a2c176f1c470be93e11a990a4907c7', 'Billing', 'waiting', 'calls', '{"position":3,"plain":true}', '{"steps":2,"handoffs":0,"critiques":0,"inputTokens":100,"outputTokens":10,"cost":0,"activeMs":624,"proposals":{"J3qBTbTc4ms_x_TeaBPo-j":1,"Jr1tVE26NMc0w1NZKQ4CFB":1}}', 0, '[]', '{}', '["Billing"]', 'Billing', NULL, '2026-12-29 11:02:07.613+00', NULL);
INSERT INTO countersign.runs VALUES ('run_01a2c176f56c776ca53c6335bc0081b0', 'ses_01a2c176f548759bb3e9b02b10bbe5e2', '', NULL, 'msg_01a2c176f55e7496aba0ca9879068303', 'Billing', 'waiting', 'calls', '{"position":1,"plain":true}', '{"steps":1,"handoffs":0,"critiques":0,"inputTokens":50,"outputTokens":5,"cost":0,"activeMs":90,"proposals":{"ECmfJoFgIJKSeNWxU6yKZA":1}}', 0, '[]', '{}', '["Billing"]', 'Billing', NULL, '2026-12-29 11:02:08.492+00', NULL);
INSERT INTO countersign.runs VALUES ('run_01a2c176f64971f38439a27c7cd3397c', 'ses_01a2c176f6267409a3b041e3d9e1ffcc', '', NULL, 'msg_01a2c176f63d7180ba5d0ccf7133cd2c', 'Billing', 'waiting', 'calls', '{"position":1,"plain":true}', '{"steps":1,"handoffs":0,"critiques":0,"inputTokens":50,"outputTokens":5,"cost":0,"activeMs":79,"proposals":{"WgAidGZwqhsbIFgvk0Nf1b":1}}', 0, '[]', '{}', '["Billing"]', 'Billing', NULL, '2026-12-29 11:02:08.712+00', NULL);
INSERT INTO countersign.runs VALUES ('run_01a2c176fc70701aa9764afd79875a80', 'ses_01a2c176fc4f755c90075144323f4633', '', NULL, 'msg_01a2c176fc6677cba4006477871f8237', 'Billing', 'waiting', 'calls', '{"position":3,"plain":true}', '{"steps":2,"handoffs":0,"critiques":0,"inputTokens":100,"outputTokens":10,"cost":0,"activeMs":168,"proposals":{"l4jZdaZaJ91B98--Bj6Fdg":1,"g1BT5C1okgema3OpZpLJJq":1}}', 0, '[]', '{}', '["Billing"]', 'Billing', NULL, '2026-12-29 11:02:10.288+00', NULL);
INSERT INTO countersign.runs VALUES ('run_01a2c176fb90740a820298d487e10e51', 'ses_01a2c176fb7972e3bf7238f543b1b451', '', NULL, 'msg_01a2c176fb89711cabd5efb9eff6ad62', 'Billing', 'waiting', 'calls', '{"position":1,"plain":true}', '{"steps":2,"handoffs":0,"critiques":0,"inputTokens":100,"outputTokens":10,"cost":0,"activeMs":95,"proposals":{"ddPXPREbBf2QyRomPCvmW3":1}}', 0, '[]', '{}', '["Billing"]', 'Billing', NULL, '2026-12-29 11:02:10.063+00', NULL);
INSERT INTO countersign.runs VALUES ('run_01a2c176f744761f96382a8d152b8aaf', 'ses_01a2c176f71c761481e252221b7352cd', '', NULL, 'msg_01a2c176f738727e84891dda4c5a02ac', 'Billing', 'completed', 'model', NULL, '{"steps":2,"handoffs":0,"critiques":0,"inputTokens":100,"outputTokens":10,"cost":0,"activeMs":154,"proposals":{"Z96AhhYOYBaQEoYAwFakf3":1}}', 0, '[]', '{}', '["Billing"]', 'Billing', NULL, '2026-12-29 11:02:08.963+00', '2026-12-29 11:02:09.16+00');
INSERT INTO countersign.runs VALUES ('run_01a2c176fbd47600bdc3e72efcb2740b', 'ses_01a2c176fb7972e3bf7238f543b1b451', 'call_01a2c176fbc574cf94d6f6bd29f3bc5e', 'run_01a2c176fb90740a820298d487e10e51', NULL, 'Helper', 'waiting', 'calls', '{"position":3,"plain":true}', '{"steps":1,"handoffs":0,"critiques":0,"inputTokens":50,"outputTokens":5,"cost":0,"activeMs":63,"proposals":{"l3viHTskDYc8-0sb4yx0SU":1}}', 2, '[]', '{}', '["Helper"]', 'Helper', NULL, '2026-12-29 11:02:10.131+00', NULL);
INSERT INTO countersign.runs VALUES ('run_01a2c176f9f1716c8c70b8d9b8bca5ac', 'ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', '', NULL, 'msg_01a2c176f9e97099abc21dcdff429bbc', 'Returns', 'waiting', 'calls', '{"position":5,"plain":true}', '{"steps":1,"handoffs":1,"critiques":0,"inputTokens":50,"outputTokens":5,"cost":0,"activeMs":288,"proposals":{"mE5n_BO-xNM5uNoxp48xTA":1,"0gEXR_psJXCHsflgPMqUhq":1,"uBBogkJDM7EzT5CB1r40E1":1}}', 0, '[]', '{}', '["Billing","Returns"]', NULL, NULL, '2026-12-29 11:02:09.649+00', NULL);
INSERT INTO countersign.runs VALUES ('run_01a2c177020277b890a882db325fb00a', 'ses_01a2c17701e27128983c86401acddb81', '', NULL, 'msg_01a2c17701ff708b885d9e73365551ab', 'Billing', 'completed', 'model', NULL, '{"steps":2,"handoffs":0,"critiques":0,"inputTokens":100,"outputTokens":10,"cost":0,"activeMs":104,"proposals":{"ZYEUDGWZaAkeTujLh8IQ23":1}}', 0, '[]', '{}', '["Billing"]', 'Billing', NULL, '2026-12-29 11:02:11.714+00', '2026-12-29 11:02:12.012+00');
INSERT INTO countersign.runs VALUES ('run_01a2c17700c875faa84406f52723252b', 'ses_01a2c17700a4767b9f091d3dbe9b6194', '', NULL, 'msg_01a2c17700b770469ec80e971941fef9', 'Billing', 'completed', 'model', NULL, '{"steps":2,"handoffs":0,"critiques":0,"inputTokens":100,"outputTokens":10,"cost":0,"activeMs":96,"proposals":{"aOL_TxckGAIVGB6xWo78sQ":1}}', 0, '[]', '{}', '["Billing"]', 'Billing', NULL, '2026-12-29 11:02:11.4+00', '2026-12-29 11:02:11.641+00');
INSERT INTO countersign.runs VALUES ('run_01a2c176ff2874c0a528f4f36e48a57f', 'ses_01a2c176ff05719dbd6c8f8a44664cd5', '', NULL, 'msg_01a2c176ff1e77acabbaa9191fdaaf2e', 'Billing', 'completed', 'model', NULL, '{"steps":2,"handoffs":0,"critiques":0,"inputTokens":100,"outputTokens":10,"cost":0,"activeMs":127,"proposals":{"6t70qgcJBo3ShTXHPnhF1P":1}}', 0, '[]', '{}', '["Billing"]', 'Billing', NULL, '2026-12-29 11:02:10.984+00', '2026-12-29 11:02:11.294+00');
INSERT INTO countersign.runs VALUES ('run_01a2c1770363765a83715fb419762965', 'ses_01a2c177034a709eafc8e95e56d7d781', '', NULL, 'msg_01a2c177035a703fb98ae2f0e39c2323', 'Billing', 'completed', 'model', NULL, '{"steps":2,"handoffs":0,"critiques":0,"inputTokens":100,"outputTokens":10,"cost":0,"activeMs":94,"proposals":{"RIIXqMgfoKFEMxr1YAJYqH":1}}', 0, '[]', '{}', '["Billing"]', 'Billing', NULL, '2026-12-29 11:02:12.067+00', '2026-12-29 11:02:12.36+00');
INSERT INTO countersign.sessions VALUES ('ses_01a2c176ff05719dbd6c8f8a44664cd5', 'customer', 'countersign', '{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}}', '{}', 'Billing', 'idle', '{}', '[{"fingerprints":["6t70qgcJBo3ShTXHPnhF1P"],"agent":"Billing","text":"Not run: the reviewer rejected this call. Do not propose it again unless the customer asks.","seq":9}]', '[["piz02r7XNFRZZ5fG",3]]', '[]', '[]', false, true, NULL, NULL, 100, 10, 0, 12, 4, 0, 6, NULL, 0, 1, 0, '2026-12-29 11:02:10.949+00', '2026-12-29 11:02:11.294+00');
INSERT INTO countersign.sessions VALUES ('ses_01a2c176fc4f755c90075144323f4633', 'customer', 'countersign', '{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}}', '{}', 'Billing', 'waiting', '{}', '[]', '[["piz02r7XNFRZZ5fG",3]]', '[{"agent":"Billing","goal":"Refund the desk","steps":[{"title":"Pay the refund","check":null,"result":null}],"movedAt":"2026-12-29T11:02:10.353Z","stoppedIn":null}]', '[]', false, true, NULL, NULL, 100, 10, 0, 11, 4, 0, 7, NULL, 0, 6, 0, '2026-12-29 11:02:10.255+00', '2026-12-29 11:02:10.484+00');
INSERT INTO countersign.sessions VALUES ('ses_01a2c176f12074a995a82810c04d9889', 'customer', 'countersign', '{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}}', '{}', 'Billing', 'waiting', '{}', '[]', '[["piz02r7XNFRZZ5fG",3]]', '[]', '[]', false, true, NULL, NULL, 100, 10, 0, 10, 4, 0, 7, NULL, 0, 6, 0, '2026-12-29 11:02:07.392+00', '2026-12-29 11:02:08.382+00');
INSERT INTO countersign.sessions VALUES ('ses_01a2c176fb7972e3bf7238f543b1b451', 'customer', 'countersign', '{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}}', '{}', 'Billing', 'waiting', '{}', '[]', '[["piz02r7XNFRZZ5fG",3],["kUEfLU7f6r_pIKAw",6]]', '[]', '[]', false, true, NULL, NULL, 100, 10, 0, 9, 4, 0, 7, NULL, 0, 6, 0, '2026-12-29 11:02:10.041+00', '2026-12-29 11:02:10.195+00');
INSERT INTO countersign.sessions VALUES ('ses_01a2c176f6267409a3b041e3d9e1ffcc', 'customer', 'countersign', '{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}}', '{}', 'Billing', 'waiting', '{}', '[]', '[["piz02r7XNFRZZ5fG",3]]', '[]', '[]', false, true, NULL, NULL, 50, 5, 0, 6, 2, 0, 4, NULL, 0, 3, 0, '2026-12-29 11:02:08.678+00', '2026-12-29 11:02:08.853+00');
INSERT INTO countersign.sessions VALUES ('ses_01a2c176f878778daeddf35e0904b300', 'customer', 'countersign', '{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}}', '{}', 'Billing', 'waiting', '{}', '[]', '[["piz02r7XNFRZZ5fG",3]]', '[]', '[]', false, true, NULL, NULL, 50, 5, 0, 6, 2, 0, 4, NULL, 0, 3, 0, '2026-12-29 11:02:09.272+00', '2026-12-29 11:02:09.402+00');
INSERT INTO countersign.sessions VALUES ('ses_01a2c176f95070aa9f8051c3bba06e3d', 'customer', 'countersign', '{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}}', '{}', 'Billing', 'waiting', '{}', '[]', '[]', '[]', '[]', false, true, NULL, NULL, 0, 0, 0, 5, 0, 0, 2, NULL, 0, 1, 0, '2026-12-29 11:02:09.488+00', '2026-12-29 11:02:09.544+00');
INSERT INTO countersign.sessions VALUES ('ses_01a2c176f9bd71fb8e9de3d2e6a3e3ac', 'customer', 'countersign', '{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}}', '{}', 'Returns', 'waiting', '{}', '[]', '[["piz02r7XNFRZZ5fG",3]]', '[]', '[{"thread":"","workflow":"Returns","version":"KYUqmLB_t5sW","from":"Billing","start":{"message":"I want to return it.","input":{}},"rounds":[[{"callId":"call_01a2c176faac719f9c2bedd3e54df9f8","digest":"SAXOHP-ek8jLurqNSrTWGc"}],[{"callId":"call_01a2c176fb27744fb53df59008b8d441","digest":"BK_OcHTWy-baqnqmDOt-Sw"}]]}]', false, true, NULL, NULL, 50, 5, 0, 12, 6, 0, 10, NULL, 0, 9, 0, '2026-12-29 11:02:09.597+00', '2026-12-29 11:02:09.979+00');
INSERT INTO countersign.sessions VALUES ('ses_01a2c176fd6373f8aa0ae5c93df7043c', 'customer', 'countersign', '{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}}', '{}', 'Billing', 'waiting', '{}', '[]', '[["piz02r7XNFRZZ5fG",3]]', '[]', '[]', false, true, NULL, NULL, 50, 5, 0, 12, 2, 0, 7, NULL, 0, 2, 0, '2026-12-29 11:02:10.531+00', '2026-12-29 11:02:10.849+00');
INSERT INTO countersign.sessions VALUES ('ses_01a2c176f548759bb3e9b02b10bbe5e2', 'customer', 'countersign', '{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}}', '{}', 'Billing', 'waiting', '{}', '[]', '[["piz02r7XNFRZZ5fG",3]]', '[]', '[]', false, true, NULL, NULL, 50, 5, 0, 7, 2, 0, 5, NULL, 0, 3, 0, '2026-12-29 11:02:08.456+00', '2026-12-29 11:02:10.712+00');
INSERT INTO countersign.sessions VALUES ('ses_01a2c17700a4767b9f091d3dbe9b6194', 'customer', 'countersign', '{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}}', '{}', 'Billing', 'idle', '{}', '[{"fingerprints":["aOL_TxckGAIVGB6xWo78sQ"],"agent":"Billing","text":"Not run: the reviewer rejected this call. Do not propose it again unless the customer asks.","seq":9}]', '[["piz02r7XNFRZZ5fG",3]]', '[]', '[]', false, true, NULL, NULL, 100, 10, 0, 12, 4, 0, 6, NULL, 0, 1, 0, '2026-12-29 11:02:11.364+00', '2026-12-29 11:02:11.641+00');
INSERT INTO countersign.sessions VALUES ('ses_01a2c17701e27128983c86401acddb81', 'customer', 'countersign', '{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}}', '{}', 'Billing', 'idle', '{}', '[{"fingerprints":["ZYEUDGWZaAkeTujLh8IQ23"],"agent":"Billing","text":"Not run: the reviewer rejected this call. Do not propose it again unless the customer asks.","seq":9}]', '[["piz02r7XNFRZZ5fG",3]]', '[]', '[]', false, true, NULL, NULL, 100, 10, 0, 12, 4, 0, 6, NULL, 0, 1, 0, '2026-12-29 11:02:11.682+00', '2026-12-29 11:02:12.012+00');
INSERT INTO countersign.sessions VALUES ('ses_01a2c177034a709eafc8e95e56d7d781', 'customer', 'countersign', '{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}}', '{}', 'Billing', 'idle', '{}', '[{"fingerprints":["RIIXqMgfoKFEMxr1YAJYqH"],"agent":"Billing","text":"Not run: the reviewer rejected this call. Do not propose it again unless the customer asks.","seq":9}]', '[["piz02r7XNFRZZ5fG",3]]', '[]', '[]', false, true, NULL, NULL, 100, 10, 0, 12, 4, 0, 6, NULL, 0, 1, 0, '2026-12-29 11:02:12.042+00', '2026-12-29 11:02:12.36+00');
INSERT INTO countersign.sessions VALUES ('ses_00000000000000000000000000000000', 'learning', 'learning', '{"id":"learning","issuer":"learning","name":"Learning","roles":[],"claims":{}}', '{}', 'Billing', 'waiting', '{}', '[]', '[]', '[]', '[]', false, true, NULL, NULL, 0, 0, 0, 1, 0, 0, 1, NULL, 0, 0, 0, '2026-12-29 11:02:13.988+00', '2026-12-29 11:02:13.992+00');
INSERT INTO countersign.sessions VALUES ('ses_01a2c176f71c761481e252221b7352cd', 'customer', 'countersign', '{"id":"customer","issuer":"countersign","name":"customer","roles":[],"claims":{"roles":[],"sub":"customer","exp":1798545727}}', '{}', 'Billing', 'idle', '{}', '[]', '[["piz02r7XNFRZZ5fG",3]]', '[]', '[]', false, true, NULL, NULL, 100, 10, 0, 11, 4, 0, 7, NULL, 0, 5, 0, '2026-12-29 11:02:08.924+00', '2026-12-29 11:02:14.112+00');
INSERT INTO countersign.studies VALUES ('stu_01a2c17704b673e49c6b9b46a6d6e373', 'learning', 'done', '{"id":"staff","issuer":"countersign","name":"staff"}', NULL, NULL, '{"agents":[{"agent":"Billing","outcome":"proposed","why":"It waits for a reviewer.","approvalId":"apr_01a2c1770ae977ba8e36a13f2657af7d","lessons":["Never refund more than 100."],"scores":{"training":{"cases":3,"before":0,"after":0.6666666666666666},"heldApart":{"cases":2,"before":0,"after":1},"committed":{"cases":0,"before":0,"after":0},"uncheckedJudges":[]}}],"usage":{"tokens":825,"cost":0}}', '2026-12-29 11:02:12.406+00');
INSERT INTO countersign_jobs.instance VALUES ('07e04978-cecd-4316-af1d-897184dc2b94', NULL, 'vm', 18502, '12.40.0', 'v20.20.2', 'countersign', 30, true, false, true, false, false, NULL, NULL, NULL, NULL, '[]', '{"cpu": null, "rss": 178978816, "cgroup": 1, "cpuLimit": 2, "heapUsed": 70297848, "heapLimit": 4345298944, "loopDelay": null, "memoryUsed": null, "memoryLimit": 25273532416, "cpuThrottled": null, "loopDelayMax": null, "loopUtilization": null}', '{"adapter": "custom", "backend": "postgres", "migrate": true, "reindex": true, "schedule": false, "supervise": true, "createSchema": true, "useListenNotify": false, "bamIntervalSeconds": 60, "flowIntervalSeconds": 5, "warningRetentionDays": 365, "monitorIntervalSeconds": 1, "queueStatRetentionDays": 7, "reindexIntervalSeconds": 86400, "instanceHeartbeatSeconds": 30, "superviseIntervalSeconds": 1, "queueCacheIntervalSeconds": 60, "cronMonitorIntervalSeconds": 30, "maintenanceIntervalSeconds": 86400, "clockMonitorIntervalSeconds": 600}', 0, NULL, '2026-12-29 11:02:06.509442+00', '2026-12-29 11:02:06.509442+00', '2026-12-29 11:02:14.88601+00');
INSERT INTO countersign_jobs.job_common VALUES ('fb56f4b8-0e56-425e-8f12-8206b5cc3113', 'webhook', 0, '{"deliveryId": "dlv_01a2c1770b60732c8a55a256d8403b2f"}', 'created', 1000000000, 0, 0, false, NULL, 86399, 604800, NULL, NULL, NULL, NULL, '2026-12-29 11:02:17.25+00', '2026-12-29 11:02:14.144674+00', NULL, NULL, '2036-12-26 11:02:17.25+00', NULL, NULL, 'standard', NULL, 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO countersign_jobs.queue VALUES ('advance', 'standard', 1000000000, 0, false, NULL, 86399, 315360000, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, 0, '2026-12-29 11:02:04.537417+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0,0,0,0,0,0,0}', 10, false, NULL, NULL, '2026-12-29 11:02:14.523184+00', '2026-12-29 11:02:14.537417+00', '2026-12-29 11:02:07.590453+00', '2026-12-29 11:02:06.531731+00', '2026-12-29 11:02:06.531731+00');
INSERT INTO countersign_jobs.queue VALUES ('study', 'standard', 1000000000, 0, false, NULL, 86399, 315360000, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, 0, '2026-12-29 11:02:04.537417+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0,0,0,0,0,0,0}', 10, false, NULL, NULL, '2026-12-29 11:02:14.523184+00', '2026-12-29 11:02:14.537417+00', '2026-12-29 11:02:07.590453+00', '2026-12-29 11:02:06.562873+00', '2026-12-29 11:02:06.562873+00');
INSERT INTO countersign_jobs.queue VALUES ('timer', 'standard', 1000000000, 0, false, NULL, 86399, 315360000, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, 0, '2026-12-29 11:02:04.537417+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0,0,0,0,0,0,0}', 10, false, NULL, NULL, '2026-12-29 11:02:14.523184+00', '2026-12-29 11:02:14.537417+00', '2026-12-29 11:02:07.590453+00', '2026-12-29 11:02:06.539939+00', '2026-12-29 11:02:06.539939+00');
INSERT INTO countersign_jobs.queue VALUES ('webhook', 'standard', 1000000000, 0, false, NULL, 86399, 315360000, 604800, NULL, false, 'job_common', 1, 0, 1, 0, 0, 0, 0, 1, 0, '2026-12-29 11:02:04.537417+00', 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{0,0,0,0,0,0,0}', 10, false, NULL, NULL, '2026-12-29 11:02:14.523184+00', '2026-12-29 11:02:14.537417+00', '2026-12-29 11:02:07.590453+00', '2026-12-29 11:02:06.550751+00', '2026-12-29 11:02:06.550751+00');
INSERT INTO countersign_jobs.version VALUES (48, NULL, '2026-12-29 11:02:06.491644+00', '2026-12-29 11:02:11.490795+00', '2026-12-29 11:02:08.204188+00', NULL);
SELECT pg_catalog.setval('countersign.migrations_id_seq', 1, true);
SELECT pg_catalog.setval('countersign.socket_io_attachments_id_seq', 1, false);
ALTER TABLE ONLY countersign.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);
ALTER TABLE ONLY countersign.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY countersign.approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY countersign.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (id);
ALTER TABLE ONLY countersign.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (id);
ALTER TABLE ONLY countersign.daily_usage
    ADD CONSTRAINT daily_usage_pkey PRIMARY KEY ("userId", issuer, day);
ALTER TABLE ONLY countersign.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY countersign.events
    ADD CONSTRAINT events_pkey PRIMARY KEY ("sessionId", seq);
ALTER TABLE ONLY countersign.exchanges
    ADD CONSTRAINT exchanges_pkey PRIMARY KEY ("sessionId", seq);
ALTER TABLE ONLY countersign.history
    ADD CONSTRAINT history_pkey PRIMARY KEY ("sessionId", "position");
ALTER TABLE ONLY countersign.holds
    ADD CONSTRAINT holds_pkey PRIMARY KEY (tool);
ALTER TABLE ONLY countersign.memories
    ADD CONSTRAINT memories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY countersign.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY countersign.rate_limits
    ADD CONSTRAINT rate_limits_pkey PRIMARY KEY (key);
ALTER TABLE ONLY countersign.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY countersign.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY countersign.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);
ALTER TABLE ONLY countersign.socket_io_attachments
    ADD CONSTRAINT socket_io_attachments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY countersign.studies
    ADD CONSTRAINT studies_pkey PRIMARY KEY (id);
ALTER TABLE ONLY countersign_jobs.bam
    ADD CONSTRAINT bam_pkey PRIMARY KEY (id);
ALTER TABLE ONLY countersign_jobs.instance
    ADD CONSTRAINT instance_pkey PRIMARY KEY (id);
ALTER TABLE ONLY countersign_jobs.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY countersign_jobs.job_common
    ADD CONSTRAINT job_common_pkey PRIMARY KEY (name, id);
ALTER TABLE ONLY countersign_jobs.job_dependency
    ADD CONSTRAINT job_dependency_pkey PRIMARY KEY (child_name, child_id, parent_name, parent_id);
ALTER TABLE ONLY countersign_jobs.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY countersign_jobs.queue_stats
    ADD CONSTRAINT queue_stats_pkey PRIMARY KEY (id, captured_on);
ALTER TABLE ONLY countersign_jobs.queue_stats_20261229
    ADD CONSTRAINT queue_stats_20261229_pkey PRIMARY KEY (id, captured_on);
ALTER TABLE ONLY countersign_jobs.queue_stats_20261230
    ADD CONSTRAINT queue_stats_20261230_pkey PRIMARY KEY (id, captured_on);
ALTER TABLE ONLY countersign_jobs.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (name, key);
ALTER TABLE ONLY countersign_jobs.subscription
    ADD CONSTRAINT subscription_pkey PRIMARY KEY (event, name);
ALTER TABLE ONLY countersign_jobs.version
    ADD CONSTRAINT version_pkey PRIMARY KEY (version);
ALTER TABLE ONLY countersign_jobs.warning
    ADD CONSTRAINT warning_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX accounts_by_subject ON countersign.accounts USING btree (issuer, subject);
CREATE INDEX approvals_by_call ON countersign.approvals USING btree ("callId");
CREATE INDEX approvals_by_session ON countersign.approvals USING btree ("sessionId", status);
CREATE INDEX approvals_by_status ON countersign.approvals USING btree (status, id);
CREATE INDEX approvals_by_user ON countersign.approvals USING btree ("userId", id);
CREATE INDEX calls_by_session ON countersign.calls USING btree ("sessionId", id);
CREATE INDEX calls_live ON countersign.calls USING btree ("sessionId") WHERE (told <> 'outcome'::text);
CREATE INDEX credentials_by_account ON countersign.credentials USING btree ("accountId");
CREATE UNIQUE INDEX credentials_by_hash ON countersign.credentials USING btree (hash);
CREATE INDEX deliveries_by_session ON countersign.deliveries USING btree ("sessionId");
CREATE INDEX deliveries_by_status ON countersign.deliveries USING btree (status, id);
CREATE INDEX events_by_time ON countersign.events USING btree (at, "sessionId", seq);
CREATE UNIQUE INDEX memories_by_text ON countersign.memories USING btree ("userId", issuer, digest);
CREATE INDEX messages_by_session ON countersign.messages USING btree ("sessionId", status);
CREATE INDEX runs_by_session ON countersign.runs USING btree ("sessionId", id);
CREATE INDEX runs_failed ON countersign.runs USING btree (failure, "sessionId") WHERE (failure IS NOT NULL);
CREATE INDEX runs_open ON countersign.runs USING btree ("sessionId") WHERE ("endedAt" IS NULL);
CREATE INDEX sessions_by_status ON countersign.sessions USING btree (status, id) WHERE (status <> 'idle'::text);
CREATE INDEX sessions_by_user ON countersign.sessions USING btree ("userId", id);
CREATE INDEX sessions_needing_a_person ON countersign.sessions USING btree (id) WHERE (attention IS NOT NULL);
CREATE UNIQUE INDEX studies_running ON countersign.studies USING btree (kind) WHERE (status = 'running'::text);
CREATE UNIQUE INDEX job_common_i1 ON countersign_jobs.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'created'::countersign_jobs.job_state) AND (policy = 'short'::text));
CREATE INDEX job_common_i10 ON countersign_jobs.job_common USING btree (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE ((state < 'active'::countersign_jobs.job_state) AND (NOT blocked) AND (policy = 'key_strict_fifo'::text));
CREATE INDEX job_common_i11 ON countersign_jobs.job_common USING btree (name, priority DESC, created_on, start_after) WHERE ((state < 'active'::countersign_jobs.job_state) AND (NOT blocked));
CREATE INDEX job_common_i12 ON countersign_jobs.job_common USING btree (source_root_id) WHERE (source_root_id IS NOT NULL);
CREATE UNIQUE INDEX job_common_i13 ON countersign_jobs.job_common USING btree (name, singleton_key) WHERE ((state = 'created'::countersign_jobs.job_state) AND upsert_by_key);
CREATE INDEX job_common_i14 ON countersign_jobs.job_common USING btree (name, state, blocked, start_after) WHERE (state = ANY (ARRAY['created'::countersign_jobs.job_state, 'retry'::countersign_jobs.job_state, 'active'::countersign_jobs.job_state, 'failed'::countersign_jobs.job_state]));
CREATE INDEX job_common_i15 ON countersign_jobs.job_common USING btree (name, created_on);
CREATE INDEX job_common_i16 ON countersign_jobs.job_common USING btree (name, completed_on) WHERE (completed_on IS NOT NULL);
CREATE INDEX job_common_i17 ON countersign_jobs.job_common USING btree (name, singleton_key, created_on) WHERE ((state < 'active'::countersign_jobs.job_state) AND (singleton_key IS NOT NULL));
CREATE UNIQUE INDEX job_common_i2 ON countersign_jobs.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'active'::countersign_jobs.job_state) AND (policy = 'singleton'::text));
CREATE UNIQUE INDEX job_common_i3 ON countersign_jobs.job_common USING btree (name, state, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::countersign_jobs.job_state) AND (policy = 'stately'::text));
CREATE UNIQUE INDEX job_common_i4 ON countersign_jobs.job_common USING btree (name, singleton_on, COALESCE(singleton_key, ''::text)) WHERE ((state <> 'cancelled'::countersign_jobs.job_state) AND (singleton_on IS NOT NULL));
CREATE UNIQUE INDEX job_common_i6 ON countersign_jobs.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::countersign_jobs.job_state) AND (policy = 'exclusive'::text));
CREATE INDEX job_common_i7 ON countersign_jobs.job_common USING btree (name, group_id) WHERE ((state = 'active'::countersign_jobs.job_state) AND (group_id IS NOT NULL));
CREATE UNIQUE INDEX job_common_i8 ON countersign_jobs.job_common USING btree (name, singleton_key) WHERE ((state = ANY (ARRAY['active'::countersign_jobs.job_state, 'retry'::countersign_jobs.job_state, 'failed'::countersign_jobs.job_state])) AND (policy = 'key_strict_fifo'::text));
CREATE INDEX job_common_i9 ON countersign_jobs.job_common USING btree (name, id) WHERE (blocking AND (state = 'completed'::countersign_jobs.job_state));
CREATE INDEX job_dep_parent_idx ON countersign_jobs.job_dependency USING btree (parent_name, parent_id);
CREATE INDEX queue_stats_i1 ON ONLY countersign_jobs.queue_stats USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);
CREATE INDEX queue_stats_20261229_name_captured_on_deferred_count_queued_idx ON countersign_jobs.queue_stats_20261229 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);
CREATE INDEX queue_stats_20261230_name_captured_on_deferred_count_queued_idx ON countersign_jobs.queue_stats_20261230 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);
CREATE INDEX warning_i1 ON countersign_jobs.warning USING btree (created_on DESC);
ALTER INDEX countersign_jobs.job_pkey ATTACH PARTITION countersign_jobs.job_common_pkey;
ALTER INDEX countersign_jobs.queue_stats_i1 ATTACH PARTITION countersign_jobs.queue_stats_20261229_name_captured_on_deferred_count_queued_idx;
ALTER INDEX countersign_jobs.queue_stats_pkey ATTACH PARTITION countersign_jobs.queue_stats_20261229_pkey;
ALTER INDEX countersign_jobs.queue_stats_i1 ATTACH PARTITION countersign_jobs.queue_stats_20261230_name_captured_on_deferred_count_queued_idx;
ALTER INDEX countersign_jobs.queue_stats_pkey ATTACH PARTITION countersign_jobs.queue_stats_20261230_pkey;
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE ON countersign.events FOR EACH ROW EXECUTE FUNCTION countersign.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE ON countersign.history FOR EACH ROW EXECUTE FUNCTION countersign.refuse_change();
ALTER TABLE ONLY countersign.approvals
    ADD CONSTRAINT approvals_session FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY countersign.calls
    ADD CONSTRAINT calls_session FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY countersign.credentials
    ADD CONSTRAINT credentials_account FOREIGN KEY ("accountId") REFERENCES countersign.accounts(id) ON DELETE CASCADE;
ALTER TABLE ONLY countersign.deliveries
    ADD CONSTRAINT deliveries_session FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY countersign.events
    ADD CONSTRAINT events_session FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY countersign.exchanges
    ADD CONSTRAINT exchanges_session FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY countersign.history
    ADD CONSTRAINT history_session FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY countersign.messages
    ADD CONSTRAINT messages_session FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY countersign.runs
    ADD CONSTRAINT runs_session FOREIGN KEY ("sessionId") REFERENCES countersign.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY countersign_jobs.job_common
    ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES countersign_jobs.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY countersign_jobs.job_common
    ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES countersign_jobs.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE ONLY countersign_jobs.queue
    ADD CONSTRAINT queue_dead_letter_fkey FOREIGN KEY (dead_letter) REFERENCES countersign_jobs.queue(name);
ALTER TABLE ONLY countersign_jobs.schedule
    ADD CONSTRAINT schedule_name_fkey FOREIGN KEY (name) REFERENCES countersign_jobs.queue(name) ON DELETE CASCADE;
ALTER TABLE ONLY countersign_jobs.subscription
    ADD CONSTRAINT subscription_name_fkey FOREIGN KEY (name) REFERENCES countersign_jobs.queue(name) ON DELETE CASCADE;
