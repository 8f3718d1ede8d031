import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { actionsAsCsv, asJsonLines, eventsAsCsv } from '@app/reporting';
import { says } from '../support/fake-model.js';
import { operator, person, useRig } from './rig.js';
import { looksUp, refundOf, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

async function editedRefund(by = person('editor', 'reviewer'), note = 'Half is fair.') {
  rig.model.will(looksUp(), refunds(40), says('Paid.'));
  const chat = await rig.start({ agent: new Shop().billing(), policy: [REVIEW_REFUNDS] });
  const proposed = await chat.card();
  await rig.engine.approvals.claim(by, proposed.id);
  return { proposed, edited: await chat.decide('approve', { by, arguments: refundOf(20), note }) };
}

it('tells for one call who proposed it, under which rule, who decided on which digest, and what ran', async () => {
  const { proposed, edited } = await editedRefund();
  const lines = await text(asJsonLines(await rig.engine.audit.trail(operator, { callId: proposed.callId ?? '' })));
  const by = { id: 'editor' };
  expect(
    lines
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    {
      type: 'call.gated',
      data: {
        agent: 'Billing',
        arguments: refundOf(40),
        rule: 'refunds',
        configVersion: rig.compiled?.policy.version,
      },
    },
    { type: 'approval.requested', data: { digest: proposed.digest } },
    { type: 'approval.claimed', data: { by, digest: proposed.digest } },
    { type: 'approval.edited', data: { by, arguments: refundOf(20), digest: edited.digest } },
    { type: 'approval.voted', data: { by, decision: 'approve', digest: edited.digest, note: 'Half is fair.' } },
    { type: 'approval.resolved', data: { status: 'approved' } },
    { type: 'tool.started', data: { arguments: refundOf(20) } },
    { type: 'tool.finished', data: { outcome: 'ok', output: 'refund ok' } },
    { type: 'approval.executed' },
  ]);
});

it('exports CSV in which no cell is a formula', async () => {
  await editedRefund(person('@SUM(A1)', 'reviewer'), ' =HYPERLINK("x"),\n+1');
  const csv = await text(eventsAsCsv(await rig.engine.audit.trail(operator, {})));
  expect(csv).toContain(`"' =HYPERLINK(""x""),\n+1","'@SUM(A1)","'@SUM(A1)"`);
  expect(csv).toContain('"{""order"":""A-1"",""amount"":20}"');
});

it('exports one row for each action, with its customer, its edit and the emails of those whose votes counted', async () => {
  const [ana, ben, cy] = ['ana', 'ben', 'cy'].map((id) => ({
    ...person(id, 'reviewer'),
    claims: { email: `${id}@desk.example` },
  }));
  rig.model.will(looksUp(), refunds(40), refunds(900), refunds(5), says('Done.'));
  const never = { name: 'never', tool: 'refund', when: 'args.amount > 500', action: 'deny' } as const;
  const chat = await rig.start({
    agent: new Shop().billing(),
    tools: { lookup: { effect: 'read' } },
    policy: [never, { ...REVIEW_REFUNDS, approvals: 2 }],
  });
  await chat.decide('approve', { by: ana });
  await chat.decide('approve', { by: ben, arguments: refundOf(20) });
  await chat.decide('approve', { by: cy });
  await chat.decide('reject', { by: ana, reason: 'Paid already' });
  const exported = (filter = {}) => rig.engine.audit.actions(operator, filter);
  const rows = (await text(asJsonLines(await exported()))).trimEnd().split('\n');
  expect(rows.map((row) => JSON.parse(row))).toMatchObject([
    {
      customer: { id: 'customer' },
      proposedArguments: refundOf(40),
      arguments: refundOf(20),
      edits: [{ by: { email: 'ben@desk.example' }, from: refundOf(40), to: refundOf(20) }],
      approvers: [{ email: 'ben@desk.example' }, { email: 'cy@desk.example' }],
      otherVotes: [{ id: 'ana', decision: 'approve' }],
      outcome: 'ok',
    },
    { rule: 'never', approvers: [], outcome: 'denied' },
    { approvers: [], otherVotes: [{ id: 'ana', decision: 'reject', reason: 'Paid already' }], outcome: 'rejected' },
  ]);
  expect(await text(actionsAsCsv(await exported()))).toContain('"ben; cy","ben@desk.example; cy@desk.example"');
  expect(await text(asJsonLines(await exported({ to: '2020-01-01T00:00:00Z' })))).toBe('');
});

it('stores a hold and its event together, or neither', async () => {
  await rig.deploy({ agent: new Shop().billing() });
  const { holds, audit } = rig.engine;
  await holds.put(operator, 'refund', { reason: 'Fraud wave' });
  await rig.store.database.rows(
    `ALTER TABLE countersign.events ADD CONSTRAINT broken CHECK (type <> 'hold.lifted') NOT VALID`,
  );
  await expect(holds.lift(operator, 'refund')).rejects.toThrow('broken');
  await rig.store.database.rows('ALTER TABLE countersign.events DROP CONSTRAINT broken');
  expect((await holds.list(operator)).items).toHaveLength(1);
  await holds.lift(operator, 'refund', { reason: 'It has passed' });

  const first = await audit.changes(operator, { limit: 1 });
  const second = await audit.changes(operator, { limit: 1, cursor: first.nextCursor ?? '' });
  expect([...first.items, ...second.items]).toMatchObject([
    { type: 'hold.lifted', data: { tool: 'refund', by: { id: 'operator' }, reason: 'It has passed' } },
    { type: 'hold.put', data: { reason: 'Fraud wave' } },
  ]);
  expect(await text(eventsAsCsv(await audit.trail(operator, {})))).toMatch(/hold\.put.*Fraud wave/);
  await expect(rig.engine.takeovers.takeOver(operator, first.items[0]?.sessionId ?? '')).rejects.toMatchObject({
    code: 'not_found',
  });
  expect((await rig.engine.sessions.list(operator, { limit: 10 })).items).toEqual([]);
});

it('gives another config version to another policy', async () => {
  const versionOf = async (approvals: number) => {
    await rig.deploy({ agent: new Shop().billing(), policy: [{ ...REVIEW_REFUNDS, approvals }] });
    return rig.compiled?.policy.version;
  };
  expect(new Set([await versionOf(1), await versionOf(1), await versionOf(2)]).size).toBe(2);
});

it.each(['events', 'history'])('has the database refuse to change or delete %s', async (table) => {
  await editedRefund();
  await expect(rig.store.database.rows(`UPDATE countersign.${table} SET "runId" = NULL`)).rejects.toThrow(
    'append-only',
  );
  await expect(rig.store.database.rows(`DELETE FROM countersign.${table}`)).rejects.toThrow('append-only');
});
