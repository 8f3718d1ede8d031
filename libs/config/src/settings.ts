import type { HandoffInputData, InputGuardrail, ModelSettings, OutputGuardrail, RunConfig } from '@openai/agents';
import { type ToolInputGuardrailDefinition, type ToolOutputGuardrailDefinition, Agent } from '@openai/agents';
import { z } from 'zod';
import { actionSchema, eventTypeSchema, failureCodeSchema, isObject, nameSchema } from '@app/protocol';
import { attachmentsSchema } from './attachment-settings.js';
import { authSchema } from './auth-settings.js';
import type { CallCheck } from './checks/call-check.js';
import type { AgentSettings, Config, PlanConfig, Rule, ToolSettings } from './config.js';
import { durationSchema } from './duration.js';
import { evalsSchema, learningSchema } from './eval-settings.js';
import type { GoalCheck, Guardrail } from './guardrail.js';
import { memorySettingsSchema, modelSchema, switchable } from './memory-settings.js';
import { notifySchema } from './notify-settings.js';
import { siteSettingsSchema } from './site-settings.js';

const callback = <Callback>() =>
  z.custom<NonNullable<Callback>>((value) => typeof value === 'function', 'must be a function');

const withMethod = <Shape>(...methods: string[]) =>
  z.custom<Shape>(
    (value) =>
      isObject(value) && typeof value.name === 'string' && methods.some((name) => typeof value[name] === 'function'),
    `must be an object with a name and a function called ${methods.join(' or ')}`,
  );

const distinct =
  <Item>(key: keyof Item & string) =>
  (items: Item[], context: z.RefinementCtx): void => {
    const repeated = items.find((item, index) => items.findIndex((other) => other[key] === item[key]) < index);
    if (repeated) context.addIssue(`has two entries with the ${key} "${String(repeated[key])}"`);
  };

const count = z.int().positive();
const roles = z.array(nameSchema).min(1);
const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });
const publicUrl = httpUrl
  .refine((url) => !/[?#@]/.test(url), 'must have no query, fragment or user name')
  .transform((url) => new URL(url).href.replace(/\/+$/, ''));
const names = z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(nameSchema).min(1));

// Timers overflow after 24 days.
const shortDuration = durationSchema.refine((ms) => ms <= 86_400_000, 'must be at most a day');

const endpoint = z.strictObject({
  baseUrl: httpUrl.optional(),
  apiKey: z.string().optional(),
  api: z.enum(['chat', 'responses']).optional(),
  model: nameSchema.optional(),
});

const RULE_KEY_ACTIONS = {
  roles: ['review'],
  approvals: ['review'],
  guidance: ['review'],
  escalate: ['review'],
  expiresIn: ['review', 'confirm'],
  sample: ['allow'],
};

const rule = z
  .strictObject({
    name: nameSchema,
    tool: names.optional(),
    handoff: names.optional(),
    when: z.union([z.string(), callback<Exclude<Rule['when'], string>>()]).optional(),
    action: actionSchema,
    roles: roles.optional(),
    approvals: count.optional(),
    guidance: z.string().min(1).max(4000).optional(),
    expiresIn: durationSchema.optional(),
    escalate: z.strictObject({ after: durationSchema, roles }).optional(),
    sample: z.number().min(0).max(1).optional(),
  })
  .superRefine((value, context) => {
    if (!value.tool === !value.handoff) context.addIssue('needs either `tool` or `handoff`');
    for (const [key, actions] of Object.entries(RULE_KEY_ACTIONS)) {
      if (Reflect.get(value, key) === undefined || actions.includes(value.action)) continue;
      context.addIssue({ code: 'custom', path: [key], message: `applies only to ${actions.join(' and ')} rules` });
    }
  });

const zodSchema = z.custom<z.ZodType>((value) => value instanceof z.ZodType, 'must be a zod 4 schema');

const toolSettings = z.strictObject({
  effect: z.enum(['read', 'idempotent', 'write']).optional(),
  preview: callback<ToolSettings['preview']>().optional(),
  checks: z.array(withMethod<CallCheck>('check')).superRefine(distinct('name')).optional(),
  output: zodSchema.optional(),
  verify: callback<ToolSettings['verify']>().optional(),
  timeout: shortDuration.optional(),
  maxOutput: count.optional(),
  untrusted: z.boolean().optional(),
  deferred: z.strictObject({ expiresIn: durationSchema }).optional(),
  show: z
    .union(
      [z.array(nameSchema).min(1), callback<Exclude<ToolSettings['show'], string[]>>()],
      'must be a list of keys or a function',
    )
    .optional(),
});

const agent = z.custom<Agent>((value) => value instanceof Agent, {
  error: ({ input }) =>
    isObject(input) && typeof input.getAllTools === 'function'
      ? 'comes from a second copy of @openai/agents; run `npm dedupe`, and load it and countersign the same way, both with `import` or both with `require`'
      : 'must be an Agent from @openai/agents',
});

const planCheck = withMethod<NonNullable<PlanConfig['checks']>[number]>('check').refine(
  (check) => typeof check.description === 'string',
  'needs a description, from which the agent learns which step it belongs on',
);

const plan = z.strictObject({
  checks: z.array(planCheck).superRefine(distinct('name')).default([]),
  worker: agent.optional(),
});

const agentSettings = z.strictObject({
  plan: switchable(plan, false),
  memory: z.boolean().optional(),
  checks: z.array(withMethod<GoalCheck>('check')).optional(),
  render: callback<AgentSettings['render']>().optional(),
});

const limits = z.strictObject({
  maxSteps: count.default(30),
  maxHandoffs: z.int().min(0).default(6),
  maxRepeats: count.default(3),
  maxCritiques: z.int().min(0).default(2),
  maxTokens: count.optional(),
  maxCost: z.number().positive().optional(),
  maxActiveTime: shortDuration.optional(),
  tokensPerDay: count.optional(),
  costPerDay: z.number().positive().optional(),
  messagesPerMinute: count.default(60),
  toolTimeout: shortDuration.prefault('60s'),
  maxToolOutput: count.default(100_000),
  maxArguments: count.default(1_000_000),
});

const webhook = z.strictObject({
  url: httpUrl.refine((url) => !/^https?:\/\/[^/]*@/.test(url), 'must not hold a user name or password'),
  secret: z
    .string()
    .regex(/^whsec_([A-Za-z0-9+/]{4})+([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/, 'must be "whsec_" and then base64'),
  events: z
    .array(eventTypeSchema)
    .min(1)
    .default([
      'approval.requested',
      'approval.resolved',
      'approval.executed',
      'run.completed',
      'run.failed',
      'run.cancelled',
      'session.needs_person',
    ]),
});

/** Keyed by names from outside, so a Map: `constructor` is a fine name for a tool. */
const byName = <Value extends z.ZodType>(value: Value) =>
  z
    .record(z.string(), value)
    .default({})
    .transform((record) => new Map<string, z.output<Value>>(Object.entries(record)));

export const settingsSchema = z.strictObject({
  app: nameSchema.optional(),
  agent,
  entries: byName(z.strictObject({ agent, site: siteSettingsSchema.optional() })),
  sessionInput: zodSchema.optional(),
  attachments: attachmentsSchema.optional(),
  provider: endpoint
    .extend({
      fallback: endpoint.extend({ model: nameSchema }).optional(),
      stallAfter: shortDuration.prefault('120s'),
      giveUpAfter: durationSchema.prefault('15m'),
      maxConcurrent: count.optional(),
    })
    .prefault({}),
  context: callback<Config['context']>().optional(),
  persistContext: z.array(nameSchema).default([]),
  runner: z
    .strictObject({
      modelSettings: z.custom<ModelSettings>(isObject, 'must be an object').optional(),
      callModelInputFilter: callback<RunConfig['callModelInputFilter']>().optional(),
      handoffInputFilter: callback<(input: HandoffInputData) => HandoffInputData>().optional(),
    })
    .default({}),
  tools: byName(toolSettings),
  agents: byName(agentSettings),
  mcp: byName(z.strictObject({ trusted: z.boolean().default(false) })),
  policy: z.array(rule).superRefine(distinct('name')).default([]),
  guardrails: z
    .strictObject({
      input: z.array(withMethod<Guardrail | InputGuardrail>('check', 'execute')).default([]),
      toolInput: z.array(withMethod<Guardrail | ToolInputGuardrailDefinition>('check', 'run')).default([]),
      toolOutput: z.array(withMethod<Guardrail | ToolOutputGuardrailDefinition>('check', 'run')).default([]),
      output: z.array(withMethod<Guardrail | OutputGuardrail>('check', 'execute')).default([]),
    })
    .prefault({}),
  advisor: z.strictObject({ model: modelSchema.optional(), instructions: z.string().optional() }).optional(),
  limits: limits.prefault({}),
  memory: memorySettingsSchema,
  prices: byName(
    z.strictObject({ input: z.number().min(0), cachedInput: z.number().min(0).optional(), output: z.number().min(0) }),
  ),
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/, 'must be a code of three capital letters, such as EUR')
    .default('USD'),
  askForPersonOnFailure: z
    .union([z.boolean(), z.array(failureCodeSchema)])
    .default(false)
    .transform((codes) => (codes === true ? failureCodeSchema.options : codes || [])),
  webhooks: z.array(webhook).superRefine(distinct('url')).default([]),
  notify: notifySchema.prefault({}),
  renamed: z
    .strictObject({ app: nameSchema.optional(), agents: byName(nameSchema), tools: byName(nameSchema) })
    .prefault({}),
  retention: durationSchema.optional(),
  evals: evalsSchema,
  learning: learningSchema,
  auth: authSchema.prefault({}),
  publicUrl: publicUrl.optional(),
  site: siteSettingsSchema.prefault({}),
});

/** A config that has been checked, with its defaults filled in and its durations in milliseconds. */
export type Settings = z.output<typeof settingsSchema>;
export type RuleSettings = z.output<typeof rule>;
export type PlanSettings = z.output<typeof plan>;
export type ParsedToolSettings = z.output<typeof toolSettings>;
