import type { Agent, Model, ModelRequest } from '@openai/agents';
import { isPure, type Settings } from '@app/config';
import type {
  CompiledConfig,
  ModelCall,
  ModelOverrides,
  Question,
  RequestParts,
  Target,
  ToolAttempt,
} from '@app/engine';
import { type ToolCall, Effects, PATIENCE_MS, ProviderOutage, RunFailure, wentUnanswered } from '@app/engine';
import { type Call, isObject, type JsonObject, type Outcome } from '@app/protocol';
import type { Meter } from './meter.js';

export interface KnownResult {
  outcome: Outcome;
  output?: unknown;
  /** Laid over the context, as the tool would have changed it. */
  state?: JsonObject;
  /** Set if this is the result of the call as a reviewer edited it. */
  editedTo?: JsonObject;
}

/** What a dry run puts in the place of the config's. */
export interface Variation {
  /** For every agent. */
  model?: string | Model;
  /** By agent. */
  instructions?: Map<string, string>;
  /** By agent. */
  lessons?: Map<string, string[]>;
}

export interface Stubs {
  /** Undefined when the call's result is not known. */
  resultOf(call: Call): KnownResult | undefined;
  /** Ends the dry run at a call whose result is not known. */
  diverge(call: Call): void;
  /** Hears that a model could not be asked, whether for a step, a guardrail or a check. */
  unanswered(cause: string): void;
}

function replayed({ runConfig }: ToolCall, { outcome, output = '', state }: KnownResult): ToolAttempt {
  if (state && isObject(runConfig.runContext.context))
    Object.assign(runConfig.runContext.context, structuredClone(state));
  return { threw: false, output: structuredClone(output), outcome: outcome === 'ok' ? undefined : outcome };
}

/** No tool of the builder's runs, and nothing reads back from the real system. */
export class DryRunEffects extends Effects {
  override readonly isRehearsal = true;
  private readonly prices: Settings['prices'];

  constructor(
    compiled: CompiledConfig,
    private readonly variation: Variation,
    private readonly stubs: Stubs,
    private readonly meter: Meter,
  ) {
    super(compiled);
    this.prices = compiled.settings.prices;
  }

  override async callTool(toolCall: ToolCall, enter: () => Promise<ToolAttempt>): Promise<ToolAttempt> {
    const { callable, call } = toolCall;
    const known = this.stubs.resultOf(call);
    if (known) return replayed(toolCall, known);
    if (callable.isBuiltIn || isPure(callable.tool)) return enter();
    this.stubs.diverge(call);
    return replayed(toolCall, { outcome: 'unavailable' });
  }

  override readBack = (): undefined => undefined;
  override deferralOf = (): undefined => undefined;
  override serverOf = (): undefined => undefined;
  override outageFor = async (): Promise<undefined> => undefined;

  override targetsFor({ name, model }: Pick<Agent, 'name' | 'model'>, overrides: ModelOverrides): Promise<Target[]> {
    return super.targetsFor({ name, model: this.variation.model ?? model }, overrides);
  }

  override prepareRequest(parts: RequestParts): Promise<(target: Target) => ModelRequest> {
    // The provider would run a hosted tool for real.
    const enabled = { ...parts.enabled, tools: parts.enabled.tools.filter(({ type }) => type === 'function') };
    return super.prepareRequest({
      ...parts,
      enabled,
      instructions: this.variation.instructions?.get(parts.agent.name),
    });
  }

  /** It has no rows to wait in, so it sits through a pause, and an outage ends its run. */
  override async askModel(question: Question): Promise<ModelCall> {
    this.meter.check();
    const onSpent = (call: ModelCall): void => {
      const { model, inputTokens, outputTokens, cost } = call.spending;
      const tokens = inputTokens + outputTokens;
      this.meter.add({ model, tokens, cost, unpricedTokens: this.prices.has(model) ? 0 : tokens });
      question.onSpent(call);
    };
    return super.askModel({ ...question, onSpent, patience: PATIENCE_MS, tries: undefined }).catch((error: unknown) => {
      if (wentUnanswered(error)) this.stubs.unanswered(error.message);
      throw error instanceof ProviderOutage ? new RunFailure(error.code, error.message) : error;
    });
  }
}
