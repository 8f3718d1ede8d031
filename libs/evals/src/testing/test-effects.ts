import type { Agent, Model } from '@openai/agents';
import { suggestion } from '@app/config';
import type { CompiledConfig, ModelCall, ModelOverrides, Question, Target, ToolAttempt, ToolCall } from '@app/engine';
import { Effects, PATIENCE_MS, ProviderOutage, RunFailure } from '@app/engine';
import type { JsonObject } from '@app/protocol';

export interface Doubles {
  /** For every agent, in the place of its own. */
  model?: string | Model;
  /** By name, what runs in the place of a tool's `execute`. Every other tool really runs. */
  tools?: Record<string, (args: JsonObject) => unknown>;
}

/** The live effects, but for what a test puts in their place. */
export class TestEffects extends Effects {
  private readonly fakes: Map<string, (args: JsonObject) => unknown>;

  constructor(
    compiled: CompiledConfig,
    private readonly doubles: Doubles,
  ) {
    super(compiled);
    this.fakes = new Map(Object.entries(doubles.tools ?? {}));
    const known = compiled.graph.callables.filter(({ kind }) => kind === 'tool').map(({ name }) => name);
    // A misspelt name would let the real tool run.
    const unknown = [...this.fakes.keys()].find((name) => !known.includes(name));
    if (unknown) throw new Error(`The config has no tool "${unknown}". ${suggestion(unknown, known)}`);
  }

  override async callTool({ call }: ToolCall, enter: () => Promise<ToolAttempt>): Promise<ToolAttempt> {
    const fake = this.fakes.get(call.tool);
    if (!fake) return enter();
    try {
      return { threw: false, output: await fake(structuredClone(call.arguments ?? {})) };
    } catch (error) {
      return { threw: true, error, output: String(error) };
    }
  }

  override outageFor = async (): Promise<undefined> => undefined;

  override targetsFor({ name, model }: Pick<Agent, 'name' | 'model'>, overrides: ModelOverrides): Promise<Target[]> {
    return super.targetsFor({ name, model: this.doubles.model ?? model }, overrides);
  }

  /** A test has no rows to wait in, so an outage ends its run. */
  override askModel(question: Question): Promise<ModelCall> {
    return super.askModel({ ...question, patience: PATIENCE_MS, tries: undefined }).catch((error: unknown) => {
      throw error instanceof ProviderOutage ? new RunFailure(error.code, error.message) : error;
    });
  }
}
