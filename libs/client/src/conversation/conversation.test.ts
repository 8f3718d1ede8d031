import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Delta, SessionEvent } from '@app/protocol';
import { applyDelta, applyEvent, type Conversation, EMPTY_CONVERSATION } from '../index.js';

type Step = [type: string, data?: object] | Delta;

const delta = (messageId: string, offset: number, text: string): Delta => ({ sessionId: 's', messageId, offset, text });
const event = (seq: number, type: string, data = {}) => ({ seq, sessionId: 's', type, at: '', data }) as SessionEvent;

function play(...steps: Step[]): Conversation {
  return steps.reduce(
    (view, step) => (Array.isArray(step) ? applyEvent(view, event(view.seq + 2, ...step)) : applyDelta(view, step)),
    EMPTY_CONVERSATION,
  );
}

const STARTED: Step = ['run.started'];
const answer = (messageId: string, text: string): Step => ['message.assistant', { messageId, text, agent: 'Triage' }];
const opens = (approvalId: string): Step => ['approval.requested', { approvalId, kind: 'tool' }];
const closes = (approvalId: string, status: string): Step => ['approval.resolved', { approvalId, status }];

describe('events', () => {
  it('keeps the latest rating of an answer', () => {
    const rated = (rating: string, comment?: string): Step => ['message.rated', { messageId: 'm', rating, comment }];
    const { entries } = play(answer('m', 'Hello'), rated('down', 'Curt'), rated('up'));
    expect(entries).toMatchObject([{ text: 'Hello', feedback: { rating: 'up', comment: undefined } }]);
  });

  it('waits for a deferred call until its result, even when a card closes first', () => {
    const call = { callId: 'c', tool: 'check' };
    const waiting: Step[] = [STARTED, opens('a'), ['tool.started', call], ['tool.deferred', call], ['run.waiting']];
    const declined = [...waiting, closes('a', 'rejected')];
    expect(play(...declined)).toMatchObject({ run: { status: 'waiting' }, entries: [{}, { deferred: {} }] });
    expect(play(...declined, ['tool.finished', { ...call, outcome: 'ok', shown: { name: 'A' } }])).toMatchObject({
      run: { status: 'running' },
      entries: [{}, { deferred: undefined, ending: { shown: { name: 'A' } } }],
    });
  });

  it('shows a message once, however often it arrives', () => {
    const hello = event(1, 'message.user', { messageId: 'm', text: 'Hello' });
    const once = applyEvent(EMPTY_CONVERSATION, hello);
    expect(once.entries).toMatchObject([{ role: 'user', text: 'Hello' }]);
    expect(applyEvent(once, hello)).toBe(once);
  });

  it('passes over a type that it does not know', () => {
    expect(play(['added.later'])).toEqual({ ...EMPTY_CONVERSATION, seq: 2 });
  });

  it('keeps the active agent when an earlier one has its answer released late', () => {
    expect(play(['handoff', { from: 'Triage', to: 'Billing' }], answer('m', 'Hi')).agent).toBe('Billing');
  });

  it('shows a call that was attempted twice as one', () => {
    const call = { callId: 'c', tool: 'lookup' };
    const twice: Step[] = [STARTED, ['tool.started', call], ['tool.started', call]];
    expect(play(...twice).activeCalls).toEqual([call]);
    const ended = play(...twice, ['tool.finished', { ...call, outcome: 'ok' }]);
    expect(ended).toMatchObject({ activeCalls: [], entries: [{ tool: 'lookup', ending: { outcome: 'ok' } }] });
  });

  it('waits until the last card of a run has closed', () => {
    const paused: Step[] = [STARTED, opens('a'), opens('b'), ['run.waiting'], closes('a', 'rejected')];
    expect(play(...paused).run?.status).toBe('waiting');
    expect(play(...paused, closes('b', 'rejected')).run?.status).toBe('running');
  });

  it('keeps a card open past its run, and shows how its call ended', () => {
    const outlived: Step[] = [STARTED, opens('a'), ['run.waiting'], ['run.completed']];
    expect(play(...outlived)).toMatchObject({ run: null, entries: [{ status: 'pending' }] });
    const ended = play(...outlived, closes('a', 'approved'), ['approval.executed', { approvalId: 'a', outcome: 'ok' }]);
    expect(ended).toMatchObject({ run: null, entries: [{ status: 'approved', outcome: 'ok', changedSeq: ended.seq }] });
  });
});

describe('deltas', () => {
  it('joins pieces that repeat and overlap', () => {
    const view = play(
      STARTED,
      delta('m', 0, 'One '),
      delta('m', 0, 'One '),
      delta('m', 0, 'One two '),
      delta('m', 8, '3'),
    );
    expect(view.draft?.text).toBe('One two 3');
  });

  it('shows nothing past a gap, until the gap is filled', () => {
    const gapped: Step[] = [STARTED, delta('m', 0, 'One '), delta('m', 8, 'three')];
    expect(play(...gapped).draft?.text).toBe('One ');
    expect(play(...gapped, delta('m', 0, 'One two three')).draft?.text).toBe('One two three');
  });

  it('ignores a piece of a message that is already stored', () => {
    expect(play(STARTED, answer('m', 'Done'), delta('m', 0, 'Do')).draft).toBeNull();
    expect(play(STARTED, answer('m', 'Done'), delta('n', 0, 'More'), delta('m', 0, 'Do')).draft?.text).toBe('More');
  });

  it('drops an attempt when another begins, even if the start of that one was lost', () => {
    expect(play(STARTED, delta('m', 0, 'Broken'), delta('n', 0, 'Fresh')).draft).toEqual({
      messageId: 'n',
      text: 'Fresh',
    });
    expect(play(STARTED, delta('m', 0, 'Broken'), delta('n', 3, 'sh')).draft).toBeNull();
  });

  it.each<Step[]>([[answer('other', 'Hi')], [['run.completed']], [['run.cancelled']], [['run.failed']]])(
    'drops the draft at %j',
    (ending) => expect(play(STARTED, delta('m', 0, 'Half'), ending).draft).toBeNull(),
  );

  it('ignores a piece that comes after its run was stopped', () => {
    expect(play(STARTED, ['run.cancelled'], delta('m', 0, 'Late')).draft).toBeNull();
  });

  it('shows a true beginning of the answer, whichever pieces arrive', () => {
    const whole = 'The 退款 of $40 🎉 is on its way.';
    const piece = fc
      .tuple(fc.nat(whole.length), fc.nat(12))
      .map(([at, size]) => delta('m', at, whole.slice(at, at + size)));
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), (pieces) => {
        const text = play(STARTED, ...pieces).draft?.text ?? '';
        expect(text).toBe(whole.slice(0, text.length));
      }),
    );
  });
});

describe('plans', () => {
  const plan = (status: string, steps: Record<string, string>, note?: string, agent = 'Billing'): Step => [
    'plan.updated',
    {
      agent,
      goal: 'Settle up',
      status,
      note,
      steps: Object.entries(steps).map(([title, one]) => ({ title, status: one })),
    },
  ];
  const MADE = plan('active', { Look: 'active', Pay: 'pending' });

  it('keeps one entry and its results while the steps move on and are replaced', () => {
    const { entries } = play(
      MADE,
      plan('active', { Look: 'done', Pay: 'active' }, 'Found it'),
      plan('active', { Look: 'done', Ask: 'active' }),
      plan('stopped', { Look: 'done', Ask: 'pending' }, 'No answer'),
    );
    const steps = [
      { title: 'Look', result: 'Found it' },
      { title: 'Ask', result: undefined },
    ];
    expect(entries).toMatchObject([{ seq: 2, status: 'stopped', whyStopped: 'No answer', steps }]);
  });

  it("gives a later plan, and another agent's, an entry of its own", () => {
    const other = plan('active', { Pack: 'active' }, undefined, 'Shipping');
    const { entries } = play(MADE, other, plan('done', { Look: 'done', Pay: 'done' }), MADE);
    expect(entries).toMatchObject([{ status: 'done' }, { agent: 'Shipping' }, { status: 'active' }]);
  });

  it("puts a step's failed check on that step, and leaves out an answer's", () => {
    const failed = { agent: 'Billing', critique: 'No.' };
    const { entries } = play(
      MADE,
      ['check.failed', { ...failed, check: 'paid', callId: 'c' }],
      ['check.failed', { ...failed, check: 'polite' }],
    );
    expect(entries[0]).toMatchObject({ steps: [{ failedChecks: [{ check: 'paid' }] }, { failedChecks: [] }] });
  });
});
