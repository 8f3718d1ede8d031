import { type Agent, type Model, type ModelRequest, RunContext, Usage } from '@openai/agents';
import type { Awaitable } from '@app/config';
import type { JsonObject } from '@app/protocol';
import { MAIN_THREAD, type SessionState } from '@app/store';
import { onBehalfOf } from '../base/stray-errors.js';
import { within } from '../base/timeout.js';
import type { ModelCall } from '../models/ask.js';
import { recordOfModelCall } from '../models/model-call-log.js';
import type { Target } from '../models/models.js';
import { BRIEF_MS, ProviderOutage } from '../models/retry.js';
import type { RunConfig } from '../models/run-config.js';
import { withSharedStore } from '../models/storing.js';
import { withSchemaInInstructions } from '../models/typed-output.js';
import { interceptingRuns, type NestedRun } from '../sdk/nested-runs.js';
import { untraced } from '../sdk/tracing.js';
import { RunFailure } from '../state/runs.js';
import { callById, mainRun } from '../state/select.js';
import { type Charge, checkBudget } from './budget.js';
import { childRunConfig } from './child-run-config.js';
import type { LoopRuntime } from './runtime.js';
import { SessionContext } from './session-context.js';

/** Where a builder's code runs for one session: with its context, under a time limit, and on the session's budget. */
export class CallbackContext {
  /** Paid for and not yet stored. */
  readonly charges: Charge[] = [];
  private context: SessionContext | undefined;

  private readonly runConfigs = new Map<string, Promise<RunConfig>>();

  constructor(
    readonly runtime: LoopRuntime,
    private readonly current: () => SessionState,
  ) {}

  get state(): SessionState {
    return this.current();
  }

  /** All use of a callback context belongs inside this, so that a `run()` in the builder's code cannot pass the gate by. */
  enclose<Result>(work: () => Result): Result {
    return onBehalfOf({ sessionId: this.state.session.id }, () =>
      interceptingRuns(
        (run) => this.nestedRun(run),
        () => untraced(work),
      ),
    );
  }

  /** For any callback but a tool: one that hangs must not hang its session. */
  bounded<Result>(what: string, callback: () => Awaitable<Result>): Promise<Result> {
    return within(this.runtime.settings.limits.toolTimeout, what, callback);
  }

  /** For where a failed check would otherwise count against what it checks. The step is put off instead. */
  rethrowOutage(error: unknown): void {
    if (error instanceof ProviderOutage) throw error;
  }

  runConfigOf(thread: string): Promise<RunConfig> {
    const runConfig =
      this.runConfigs.get(thread) ?? (thread === MAIN_THREAD ? this.mainRunConfig() : this.runConfigBehind(thread));
    this.runConfigs.set(thread, runConfig);
    // The caller gets the rejection. The next one gets a new try.
    runConfig.catch(() => this.runConfigs.delete(thread));
    return runConfig;
  }

  /** The persisted part of the context, as the builder's code has left it. */
  persisted(): JsonObject {
    this.context?.warnOfLostChanges();
    return this.context?.persisted() ?? this.state.session.state;
  }

  /** A model call that is no step of a run, such as a judge's or a summary, on the run's budget. */
  async askAside(agent: string, targets: Target[], request: ModelRequest): Promise<ModelCall> {
    const { runtime } = this;
    await checkBudget(runtime, this.state, mainRun(this.state), this.charges);
    return runtime.effects.askModel({
      agent,
      targets,
      // The builder's code is waiting for the answer, so this pause cannot be rows.
      patience: BRIEF_MS,
      // Nothing asks a side call again, so it is told the schema in words too, in case the provider ignores it.
      requestFor: () => withSharedStore(withSchemaInInstructions({ ...request, tracing: false }), runtime),
      signal: request.signal ?? AbortSignal.timeout(runtime.settings.limits.toolTimeout),
      onSpent: (call) =>
        this.charges.push({ spending: call.spending, modelCall: recordOfModelCall(call.request, call.output) }),
    });
  }

  private async mainRunConfig(): Promise<RunConfig> {
    const { runtime } = this;
    this.context = await this.bounded('`context`', () => SessionContext.build(runtime, this.state.session));
    const runContext = new RunContext(this.context.value);
    return { ...runtime.settings.runner, modelProvider: runtime.effects.models.provider, runContext };
  }

  private async runConfigBehind(callId: string): Promise<RunConfig> {
    const call = callById(this.state, callId);
    const callable = call && this.runtime.graph.find(call);
    if (!call || callable?.kind !== 'tool' || !callable.inner) {
      throw new RunFailure('internal', 'The tool that started this agent is gone.');
    }
    const outer = await this.runConfigOf(call.thread);
    return this.bounded('`inputBuilder`', () => childRunConfig(call, callable, outer));
  }

  private async nestedRun(run: NestedRun): Promise<unknown> {
    const { agent } = run;
    if (agent.tools.length + agent.handoffs.length + agent.mcpServers.length === 0) {
      return run.proceed(agent.clone({ model: this.meteredModel(agent, run.runner.config.model) }));
    }
    const refusal = `${agent.name} has tools or handoffs, which run() would take past the gate. Give it to an agent with asTool().`;
    // Logged as well, because the SDK hides a tool's error.
    this.runtime.log.error({ sessionId: this.state.session.id }, refusal);
    throw new Error(refusal);
  }

  private meteredModel(agent: Agent, model: string | Model | undefined): Model {
    const getResponse = async (request: ModelRequest) => {
      const targets = await this.runtime.effects.models.targetsFor(agent, { model });
      const { output, spending } = await this.askAside(agent.name, targets, request);
      const { inputTokens, outputTokens } = spending;
      return {
        output,
        usage: new Usage({ requests: 1, inputTokens, outputTokens, totalTokens: inputTokens + outputTokens }),
      };
    };
    return {
      getResponse,
      async *getStreamedResponse(request) {
        const { output, usage } = await getResponse(request);
        yield { type: 'response_done', response: { id: '', usage, output: output as never } };
      },
    };
  }
}

/** An agent, with all that its callbacks run in. */
export interface AgentContext {
  callbacks: CallbackContext;
  runConfig: RunConfig;
  agent: Agent;
}
