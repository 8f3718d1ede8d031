import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { asCsv, asJsonLines } from '@app/reporting';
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
  const csv = await text(asCsv(await rig.engine.audit.trail(operator, {})));
  expect(csv).toContain(`"' =HYPERLINK(""x""),\n+1","'@SUM(A1)","'@SUM(A1)"`);
  expect(csv).toContain('"{""order"":""A-1"",""amount"":20}"');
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
