import { Agent, type ModelRequest } from '@openai/agents';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { parseSettings } from '@app/config';
import { ROUTES } from '../../../../../e2e/engine/routes.js';
import type { Route } from '../../../../../e2e/engine/situations.js';
import { FakeModel } from '../../../../../e2e/support/fake-model.js';
import { assistantItem, callItem, isUserItem, type Item, plainTextOf, userItem } from '../../sdk/items.js';
import { noticeItem } from '../../state/notice-items.js';
import { askModel } from '../ask.js';
import { Models } from '../models.js';
import { buildInput } from './build-input.js';

let server: FakeModel;
beforeAll(async () => void (server = await FakeModel.start({ keepsRequests: false })));
afterAll(() => server.close());

const resultOf = (callId: string): Item => ({
  type: 'function_call_result',
  callId,
  name: 'lookup',
  status: 'completed',
  output: { type: 'text', text: 'Found.' },
});

const callId = fc.constantFrom(
  '',
  'call_0',
  'call_0',
  'abcDEF123',
  'toolu_01A09q90qw90lq917835lq9',
  'functions.lookup:0',
);
const said = { text: fc.constantFrom('', 'Yes.', 'Let me look. '), ids: fc.array(callId, { maxLength: 3 }) };
const step = fc.oneof(
  { weight: 6, arbitrary: fc.record({ type: fc.constant('model'), isFallback: fc.boolean(), ...said }) },
  { weight: 3, arbitrary: fc.record({ type: fc.constantFrom('customer', 'notice') }) },
  // By a workflow, or stored in format 1.
  { weight: 2, arbitrary: fc.record({ type: fc.constant('unsigned'), ...said }) },
  // As a builder's filter, a compaction, a redaction or dynamic instructions would.
  { weight: 2, arbitrary: fc.record({ type: fc.constantFrom('drop', 'cut', 'redact', 'instruct'), at: fc.nat() }) },
);
type Step = typeof step extends fc.Arbitrary<infer One> ? One : never;

/** A conversation in which each model step goes through a real client to a server that keeps its provider's rules. */
class Conversation {
  private history: Item[] = [];
  private instructions = 'Help.';
  /** While the history has only grown. */
  private last: { route: Route; input: Item[] } | undefined;

  constructor(private readonly routes: [Route, Route]) {}

  async take(step: Step, number: number) {
    const { history } = this;
    if (step.type === 'model') return this.ask(this.routes[step.isFallback ? 1 : 0], step);
    if (step.type === 'unsigned') {
      const ids = [...new Set(step.ids)];
      history.push(assistantItem(step.text), ...ids.map((id) => callItem(id, 'lookup', '{}')), ...ids.map(resultOf));
    } else if (step.type === 'customer') history.push(userItem(`Message ${number}.`));
    else if (step.type === 'notice') history.push(noticeItem({ type: 'late_result', number }));
    else if ('at' in step) this.rewrite(step.type, step.at % (history.length || 1));
  }

  private rewrite(how: string, at: number) {
    const item = this.history[at];
    this.last = undefined;
    if (how === 'instruct') this.instructions += ' Kindly.';
    else if (how === 'drop') this.history.splice(at, 1);
    else if (how === 'cut') this.history.splice(0, at);
    else if (item && 'role' in item)
      this.history[at] = { ...item, content: (isUserItem(item) ? userItem : assistantItem)('[gone]').content } as Item;
  }

  private async ask(route: Route, { text, ids }: { text: string; ids: string[] }) {
    const provider = { baseUrl: server.baseUrl, model: 'fake', ...route.provider };
    const settings = parseSettings({ agent: new Agent({ name: 'Desk' }), provider });
    const models = new Models(settings);
    const targets = await models.targetsFor({ name: 'Desk', model: route.model ?? '' });
    const parameters = { type: 'object', properties: {}, required: [], additionalProperties: false };
    const request = {
      systemInstructions: this.instructions,
      input: this.history,
      tools: [{ type: 'function', name: 'lookup', description: 'Looks.', parameters, strict: true }],
      handoffs: [],
      outputType: 'text',
      modelSettings: {},
      tracing: false,
    } as ModelRequest;

    const stored = structuredClone(this.history);
    const { input } = buildInput(request, targets[0]);
    expect([this.history, buildInput(request, targets[0]).input]).toEqual([stored, input]);
    for (const item of stored.filter(isUserItem)) expect(input.map(plainTextOf).join()).toContain(plainTextOf(item));
    const earlier = this.last?.route === route ? this.last.input.slice(0, -1) : [];
    expect(input.slice(0, earlier.length)).toEqual(earlier);
    // An empty reply leaves no trace, so nor do the words that gave it its turn.
    this.last = text || ids.length > 0 ? { route, input } : undefined;

    server.will({ text, calls: ids.map((id) => ({ name: 'lookup', args: {}, id: id || undefined })) });
    const { signal } = new AbortController();
    const question = { agent: 'Desk', targets, requestFor: () => request, signal, onSpent() {} };
    const [asked] = await Promise.allSettled([askModel({ settings, models }, question)]);
    expect(server.faults.splice(0)).toEqual([]);
    if (asked.status === 'rejected') throw asked.reason;
    const { output } = asked.value;
    this.history.push(
      ...output,
      ...output.flatMap((one) => (one.type === 'function_call' ? resultOf(one.callId) : [])),
    );
  }
}

it('gives every provider a request that it takes, and that extends its last, for any history', async () => {
  const name = fc.constantFrom(...(Object.keys(ROUTES) as (keyof typeof ROUTES)[]));
  // A fallback is always a model's name, never a builder's `Model`.
  const fallback = name.filter((one) => !one.endsWith('client'));
  const property = fc.asyncProperty(
    name,
    fallback,
    fc.array(step, { minLength: 4, maxLength: 14 }),
    async (...given) => {
      const [first, second, steps] = given;
      const conversation = new Conversation([ROUTES[first](server.baseUrl), ROUTES[second](server.baseUrl)]);
      for (const [number, one] of steps.entries()) await conversation.take(one, number);
    },
  );
  const runs = { seed: Number(process.env.TEST_SEED ?? 1), numRuns: Number(process.env.TEST_RUNS ?? 100) };
  await expect(fc.assert(property, runs)).resolves.toBeUndefined();
});
