import { Agent, tool } from '@openai/agents';
import { scriptedModel, startChat } from 'countersign/testing';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { compileConfig, settingsOf } from '@app/engine';

const parameters = z.object({ fee: z.enum(['late', 'fuel']).nullable(), amount: z.number(), rental: z.string() });
const waive = tool({ name: 'waive', description: '', parameters, execute: () => '' });
const agent = new Agent({ name: 'Desk', tools: [waive], handoffs: [new Agent({ name: 'Fees desk' })] });
const rule = (name: string, when?: string, on = 'waive') => ({ name, tool: on, when, action: 'deny' as const });

async function warningsOn(...policy: ReturnType<typeof rule>[]) {
  const compiled = await compileConfig(settingsOf({ agent, policy }));
  await compiled.close();
  return compiled.warnings.filter((warning) => warning.startsWith('The rule'));
}

it.each([
  ["args.fee == 'Late'", 'with "Late", which in waive is only ever one of these: late, fuel'],
  ["args.fee in ['late', 'gas']", 'with "gas"'],
  ["args.amount > '5'", 'compares a number with text at args.amount'],
  ['args.rental.length > 3', 'Write size(args.rental)'],
  ['facts.charged > 5', 'has a preview'],
  ["user.email == 'a@b.example'", 'user.claims.email'],
  ['user.id == 7', 'compares text with a number at user.id'],
])('warns of %s', async (when, words) => {
  expect(await warningsOn(rule('slip', when))).toEqual([expect.stringContaining(words)]);
});

it('warns of a rule that is never reached, and not of a sound one or a catch-all', async () => {
  const sound = "args.fee == 'late' || args.fee == null || args.rental == 'R' || args.amount > 5 || user.id == '7'";
  expect(
    await warningsOn(rule('sound', sound), rule('all'), rule('dead', 'true'), rule('rest', undefined, '*')),
  ).toEqual([expect.stringContaining('"dead" never applies, since "all"')]);
});

it('says how to name a handoff', async () => {
  await expect(warningsOn(rule('fees', undefined, 'transfer_to_Fees_desk'))).rejects.toThrow("handoff: 'Fees desk'");
});

it.each([[() => 5], [Promise.resolve(5)], [{ charged: Promise.resolve(5) }]])(
  'blames the preview for facts of %s',
  async (facts) => {
    const model = scriptedModel([{ calls: [{ tool: 'waive', arguments: { fee: null, amount: 1, rental: 'R' } }] }]);
    const chat = await startChat({ agent, tools: { waive: { preview: () => ({ facts }) } } }, { model });
    await chat.say('Waive it');
    expect(chat.cards[0]?.why).toContain('not a function or a promise');
  },
);
