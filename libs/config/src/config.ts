import type { Agent, InputGuardrail, Model, OutputGuardrail, RunConfig } from '@openai/agents';
import type { ToolInputGuardrailDefinition, ToolOutputGuardrailDefinition } from '@openai/agents';
import type { ZodType } from 'zod';
import type { Action, EventType, FailureCode, JsonObject, PolicyInput, Preview, User } from '@app/protocol';
import type { AttachmentsConfig } from './attachment-settings.js';
import type { Auth } from './auth.js';
import type { CallCheck } from './checks/call-check.js';
import type { Duration } from './duration.js';
import type { EvalsConfig, LearningConfig } from './eval-settings.js';
import type { Awaitable, GoalCheck, Guardrail } from './guardrail.js';
import type { MemoryConfig } from './memory-settings.js';
import type { NotifyConfig } from './notify.js';
import type { SiteConfig } from './site-settings.js';

/**
 * A callback whose parameters the builder may annotate with narrower types. The config cannot know a tool's argument
 * type from its name, and the arguments have passed the tool's own schema by the time they arrive.
 */
type Callback<Parameters extends unknown[], Result> = { method(...parameters: Parameters): Result }['method'];

/** Any SDK agent. `Agent` is invariant in its context and output, so no one instance of it covers them all. */
type SomeAgent = Pick<Agent, 'name' | 'handoffDescription' | 'modelSettings'>;

export interface Endpoint {
  /** Default: `OPENAI_BASE_URL`, else OpenAI. */
  baseUrl?: string;
  /** Default: `OPENAI_API_KEY`. */
  apiKey?: string;
  /** Default: `responses` at OpenAI, `chat` anywhere else. */
  api?: 'chat' | 'responses';
  /** For agents that name no model. */
  model?: string;
}

export interface Provider extends Endpoint {
  /** Tried when the model's own attempts are used up. Without a `baseUrl` it lives at the same provider. */
  fallback?: Endpoint & { model: string };
  /** How long a stream may stay silent before it is tried again. Default `120s`. */
  stallAfter?: Duration;
  /** How long a run waits for a provider that is out of reach, before it fails. Default `15m`. */
  giveUpAfter?: Duration;
  /** How many model calls each node may have in flight. Default: no limit. */
  maxConcurrent?: number;
}

export interface ToolSettings<Context = unknown> {
  /** What is safe when a call does not return. */
  effect?: 'read' | 'idempotent' | 'write';
  /** Shown on the card. Runs again before an approved call, which does not run if the `facts` have changed. */
  preview?: Callback<[args: JsonObject, context: Context], Awaitable<Preview>>;
  /** They run before the policy. What they find heads the card, and conditions see it as `findings`. */
  checks?: CallCheck<Context>[];
  /** An output that does not fit never reaches the model. */
  output?: ZodType;
  /** Reads back from the real system. Return `true`, or a sentence that says what is wrong. */
  verify?: Callback<[args: JsonObject, output: unknown, context: Context], Awaitable<boolean | string>>;
  /** Default: the tool's own `timeoutMs`, else `limits.toolTimeout`. */
  timeout?: Duration;
  /** Characters of output that reach the model. Default: `limits.maxToolOutput`. */
  maxOutput?: number;
  /** Its output can hold an outsider's words. Once it has run, `session.readUntrusted` is true in the policy. */
  untrusted?: boolean;
  /** `execute` only starts the work. The result comes from `POST /v1/calls/:callId/result`, within `expiresIn`. */
  deferred?: { expiresIn: Duration };
  /** The part of a result that the customer sees: some of its keys, or what a function makes of it. Default: none. */
  show?: string[] | Callback<[output: unknown, context: Context], Awaitable<JsonObject | undefined>>;
}

export interface PlanConfig<Context = unknown> {
  /** Checks that the agent can put on a step. Each gets the step's title as `request`, and its result as `answer`. */
  checks?: (GoalCheck<Context> & {
    /** Tells the agent which step it belongs on. */
    description: string;
    /** A plan without it is refused. */
    required?: boolean;
  })[];
  /** Does each step, in a fresh context. */
  worker?: SomeAgent;
}

export interface AgentSettings<Context = unknown> {
  /** Gives the agent tools to lay out a task's steps and take them in order. */
  plan?: boolean | PlanConfig<Context>;
  /** False keeps long-term memory from this agent. */
  memory?: boolean;
  /** Checks on the final answer. A failure goes back to the model as a critique. */
  checks?: GoalCheck<Context>[];
  /** Turns the typed output of an agent with an `outputType` into what the customer reads. */
  render?: Callback<[output: unknown, context: Context], Awaitable<string>>;
}

export interface Rule {
  name: string;
  /** A name, `Agent.tool`, a glob, or a list of them. */
  tool?: string | string[];
  /** The agent that is handed to: a name, a glob, or a list of them. */
  handoff?: string | string[];
  /** A CEL expression or a function. One that fails means `review`. */
  when?: string | Callback<[input: PolicyInput], Awaitable<boolean>>;
  action: Action;
  /** For `review`: a reviewer needs one of these. */
  roles?: string[];
  /** For `review`: what to look at, shown on the card. */
  guidance?: string;
  /** For `review`: how many different reviewers must approve. Default 1. */
  approvals?: number;
  /** For `review` and `confirm`. Default: the card waits for ever. */
  expiresIn?: Duration;
  /** For `review`: more roles may decide after a while. */
  escalate?: { after: Duration; roles: string[] };
  /** For `allow`: the share of calls, from 0 to 1, that get a card after they have run. */
  sample?: number;
}

export interface Limits {
  /** Model calls in a run. Default 30. */
  maxSteps?: number;
  /** Default 6. */
  maxHandoffs?: number;
  /** How often a run may propose the same call. Default 3. */
  maxRepeats?: number;
  /** How often an answer that fails a goal check goes back to the model. Default 2. */
  maxCritiques?: number;
  maxTokens?: number;
  /** In the currency of `prices`. */
  maxCost?: number;
  /** Time that a run spends working, not waiting for a person. */
  maxActiveTime?: Duration;
  /** Per user and UTC day. */
  tokensPerDay?: number;
  /** Per user and UTC day. */
  costPerDay?: number;
  /** Per user. Default 60. */
  messagesPerMinute?: number;
  /** Also bounds previews, guardrails and checks. Default `60s`. */
  toolTimeout?: Duration;
  /** Default 100,000 characters. */
  maxToolOutput?: number;
  /** Characters of JSON in the arguments of one call. Default 1,000,000. */
  maxArguments?: number;
}

export interface EntryConfig {
  /** Where a session of this entry starts. */
  agent: SomeAgent;
  site?: SiteConfig;
}

export interface ContextInput<Input = JsonObject> {
  sessionId: string;
  user: User;
  /** Undefined for a session that started at the default agent. */
  entry?: string;
  /** From the client, so a claim and not a fact. Undefined if the session was started without any. */
  input?: Input;
  /** True in a fork or an eval. */
  isRehearsal: boolean;
}

export interface Config<Context = unknown, Input = JsonObject> {
  /** Names this app. A database takes the first name that it is served under, and then refuses any other config. */
  app?: string;
  /** Where a session starts. Its handoffs give the rest of the graph. */
  agent: SomeAgent;
  /** Other places to start, by the name that a client asks for. */
  entries?: Record<string, EntryConfig>;
  /** What a client may give as a new session's `input`. Without it, any object is taken. */
  sessionInput?: ZodType<Input>;
  /** Lets customers send files. */
  attachments?: AttachmentsConfig;
  /** Serves agents whose model is a name or unset. */
  provider?: Provider;
  /** The SDK run context. Built afresh, never stored. */
  context?: (input: ContextInput<Input>) => Awaitable<Context>;
  /** Keys of the context that are saved as JSON with each tool result and handoff. */
  persistContext?: string[];
  runner?: Partial<Pick<RunConfig, 'modelSettings' | 'callModelInputFilter' | 'handoffInputFilter'>>;
  /** By tool name, or `Agent.tool`. */
  tools?: Record<string, ToolSettings<NoInfer<Context>>>;
  /** By agent name. */
  agents?: Record<string, AgentSettings<NoInfer<Context>>>;
  /** By server name. Only a trusted server's annotations are believed. */
  mcp?: Record<string, { trusted?: boolean }>;
  /** The first rule that matches wins. */
  policy?: Rule[];
  /** For all agents, ahead of their own. */
  guardrails?: {
    input?: (Guardrail<NoInfer<Context>> | InputGuardrail)[];
    toolInput?: (Guardrail<NoInfer<Context>> | ToolInputGuardrailDefinition<NoInfer<Context>>)[];
    toolOutput?: (Guardrail<NoInfer<Context>> | ToolOutputGuardrailDefinition<NoInfer<Context>>)[];
    output?: (Guardrail<NoInfer<Context>> | OutputGuardrail)[];
  };
  /** A model that gives its opinion on each review card. It decides nothing. Default `model`: the provider's. */
  advisor?: { model?: string | Model; instructions?: string };
  limits?: Limits;
  /** Working memory is on by default, and long-term memory is off. */
  memory?: MemoryConfig;
  /** Per million tokens, by model name; for an agent that brings its own `Model`, by the agent's name. */
  prices?: Record<string, { input: number; cachedInput?: number; output: number }>;
  /** The ISO 4217 code of the currency that `prices` is in. It converts nothing. Default `USD`. */
  currency?: string;
  /** Failed runs that put their session on the list of those that need a person: all, or those with these codes. */
  askForPersonOnFailure?: boolean | FailureCode[];
  webhooks?: { url: string; secret: string; events?: EventType[] }[];
  /** Tells reviewers of cards in Slack, Teams or by email, and customers of answers that they have not seen. */
  notify?: NotifyConfig;
  /** From old names to new, so that stored sessions and open cards follow a rename. `app` is the app's old name. */
  renamed?: { app?: string; agents?: Record<string, string>; tools?: Record<string, string> };
  /** Deletes a session this long after its last change, unless it has an open card. Default: keep for ever. */
  retention?: Duration;
  evals?: EvalsConfig;
  /** Off by default. While it is off, no lesson reaches an agent. */
  learning?: boolean | LearningConfig;
  auth?: Auth;
  /** Where people reach the server, path included. Links are made from it. */
  publicUrl?: string;
  site?: SiteConfig;
}

/** Only adds types. */
export function defineConfig<Context = unknown, Input = JsonObject>(
  config: Config<Context, Input>,
): Config<Context, Input> {
  return config;
}
