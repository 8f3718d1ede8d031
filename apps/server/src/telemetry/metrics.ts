import { Injectable } from '@nestjs/common';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { type Change, Graph, Signals } from '@app/engine';
import type { SessionEvent } from '@app/protocol';
import { type ApprovalRow, Store } from '@app/store';

const WORK_SECONDS = [0.05, 0.25, 1, 2.5, 5, 15, 60, 180];
const WAIT_SECONDS = [10, 60, 300, 900, 3600, 14_400, 86_400];

/** Counters are of what this node committed, so sum them over nodes. Gauges of stored state are the same on every node. */
@Injectable()
export class Metrics {
  private readonly registry = new Registry();
  private readonly runs = new Counter(this.named('runs_total', 'Runs that ended.', 'outcome', 'code'));
  private readonly tokens = new Counter(this.named('model_tokens_total', 'Tokens used.', 'model', 'direction'));
  private readonly cost = new Counter(
    this.named('model_cost_total', 'Cost, in the currency of the price table.', 'model'),
  );
  private readonly retries = new Counter(this.named('model_retries_total', 'Failed attempts before a reply.', 'model'));
  private readonly verdicts = new Counter(this.named('verdicts_total', "The gate's verdicts.", 'action', 'rule'));
  private readonly tools = new Counter(this.named('tool_calls_total', 'Tool calls that ended.', 'tool', 'outcome'));
  private readonly trips = new Counter(
    this.named('guardrail_trips_total', 'Guardrails that did not pass.', 'seam', 'action'),
  );
  private readonly modelTime = new Histogram({
    ...this.named('model_call_seconds', 'Time for a model call.', 'model'),
    buckets: WORK_SECONDS,
  });
  private readonly cardTime = new Histogram({
    ...this.named('card_open_seconds', 'How long a card was open.', 'kind', 'status'),
    buckets: WAIT_SECONDS,
  });
  private readonly depth = new Gauge(this.named('queue_depth', 'Open cards that wait for a reviewer.'));
  private readonly age = new Gauge(this.named('queue_oldest_seconds', 'The age of the oldest of them.'));
  private readonly sessions = new Gauge(this.named('sessions', 'Sessions that are not idle.', 'status'));
  private readonly mcp = new Gauge(this.named('mcp_server_up', 'Whether this node reaches an MCP server.', 'server'));
  private readonly memory = new Gauge(this.named('resident_memory_bytes', "This node's resident memory."));

  constructor(
    private readonly graph: Graph,
    signals: Signals,
    private readonly store: Store,
  ) {
    signals.on('change', ({ local }: Change) => local?.events.forEach((event) => this.count(event, local.approvals)));
  }

  async text(): Promise<string> {
    const { statistics } = this.store;
    const [queue, busy] = await Promise.all([statistics.queue(), statistics.busySessions()]);
    this.depth.set(queue.depth);
    this.age.set(queue.oldestSeconds ?? 0);
    for (const status of ['running', 'waiting', 'human'])
      this.sessions.set({ status }, busy.find((row) => row.status === status)?.count ?? 0);
    // Servers that share a name share a series, which is up only if they all are.
    const servers = this.graph.mcp.states();
    for (const { name: server } of servers)
      this.mcp.set({ server }, Number(servers.every(({ name, status }) => name !== server || status === 'up')));
    this.memory.set(process.memoryUsage.rss());
    return this.registry.metrics();
  }

  private named<Label extends string>(name: string, help: string, ...labelNames: Label[]) {
    return { name: `countersign_${name}`, help, labelNames, registers: [this.registry] };
  }

  private count({ type, data, at }: SessionEvent, approvals: ApprovalRow[]): void {
    if (type === 'run.completed' || type === 'run.cancelled')
      this.runs.inc({ outcome: type.slice('run.'.length), code: '' });
    if (type === 'run.failed') this.runs.inc({ outcome: 'failed', code: data.code });
    if (type === 'call.gated') this.verdicts.inc({ action: data.action, rule: data.rule ?? '' });
    if (type === 'tool.finished') this.tools.inc({ tool: data.tool, outcome: data.outcome });
    if (type === 'guardrail.tripped') this.trips.inc({ seam: data.seam, action: data.action });
    if (type === 'model.finished') {
      const { model } = data;
      this.tokens.inc({ model, direction: 'input' }, data.inputTokens);
      this.tokens.inc({ model, direction: 'output' }, data.outputTokens);
      this.cost.inc({ model }, data.cost);
      // The event of the model that answered counts the attempts at the one that failed too.
      if (!data.failure) this.retries.inc({ model }, data.attempts - 1);
      this.modelTime.observe({ model }, data.ms / 1000);
    }
    const approval = type === 'approval.resolved' ? approvals.find(({ id }) => id === data.approvalId) : undefined;
    if (approval)
      this.cardTime.observe(
        { kind: approval.kind, status: approval.status },
        (Date.parse(at) - Date.parse(approval.createdAt)) / 1000,
      );
  }
}
