import { AsyncLocalStorage } from 'node:async_hooks';
import { type Agent, type AgentInputItem, type RunConfig, type RunContext, Runner } from '@openai/agents';

/** A call of the SDK's `run()` or `Runner.run()` from a builder's code. */
export interface NestedRun {
  runner: Runner;
  agent: Agent;
  input: string | AgentInputItem[];
  options: { context?: RunContext; maxTurns?: number | null; callModelInputFilter?: RunConfig['callModelInputFilter'] };
  /** Lets the bare SDK run this agent in place of the one that was asked for. */
  proceed(agent: Agent): Promise<unknown>;
}

type Interceptor = (run: NestedRun) => Promise<unknown>;

const interceptors = new AsyncLocalStorage<Interceptor>();
const bareRun = Reflect.get(Runner.prototype, 'run');

/** A runner starts a trace of its own, whatever surrounds it. The copy keeps its listeners. */
function withoutTraces(runner: Runner): Runner {
  const eventEmitter: unknown = Reflect.get(runner, 'eventEmitter');
  return Object.assign(new Runner({ ...runner.config, tracingDisabled: true }), { eventEmitter });
}

// The SDK's runner would execute tools past the gate. Code that runs outside a session is left alone.
Object.assign(Runner.prototype, {
  run(this: Runner, agent: Agent, input: NestedRun['input'], options: NestedRun['options'] = {}): Promise<unknown> {
    const intercept = interceptors.getStore();
    if (!intercept) return Reflect.apply(bareRun, this, [agent, input, options]);
    const proceed = (chosen: Agent): Promise<unknown> =>
      Reflect.apply(bareRun, withoutTraces(this), [chosen, input, options]);
    return intercept({ runner: this, agent, input, options, proceed });
  },
});

/** Every run that `work` starts, at any depth, goes to `intercept` instead of the SDK. */
export function interceptingRuns<Result>(intercept: Interceptor, work: () => Result): Result {
  return interceptors.run(intercept, work);
}
