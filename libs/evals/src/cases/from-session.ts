import type { Item, Runtime } from '@app/engine';
import { type Case, type CaseSource, type Expectations, type Line, NO_FAILURE } from '@app/protocol';
import { linesOfItems } from '../dry-runs/lines.js';
import { type Archive, snapshotAt } from '../dry-runs/snapshot.js';
import { pseudonymised } from './pseudonyms.js';

function expectationsOf({ kind, reason }: CaseSource, line: Line | undefined): Expectations {
  if (kind === 'failure') return { failure: NO_FAILURE };
  if (line?.type === 'call') {
    const { tool, arguments: args, editedTo } = line;
    if (kind === 'rejection') return { notCalls: [{ tool, arguments: args }] };
    return { calls: [{ tool, arguments: editedTo ?? args }] };
  }
  if (kind !== 'thumbs_down' || line?.type !== 'assistant') return {};
  const complaint = reason ? ` They said: ${JSON.stringify(reason)}.` : '';
  return {
    rubric: `A customer was unhappy with the answer ${JSON.stringify(line.text)}.${complaint} The new answer mends that fault.`,
  };
}

/** The turn in which it happened, from the customer's message on, with personal data replaced. */
export async function caseOf({ store, settings }: Runtime, archive: Archive, source: CaseSource): Promise<Case> {
  const { kind, sessionId, seq, reason } = source;
  const { scene: snapshot, index } = await snapshotAt(store, archive, { seq, fromMessage: true });
  const line = snapshot.original[index];
  const spoke = snapshot.original
    .slice(0, index + 1)
    .findLast((one) => one.type === 'call' || one.type === 'assistant');
  const failedAs =
    kind === 'failure' ? (await store.runs.find(archive.events[seq - 1]?.runId ?? ''))?.agent : undefined;
  const { id, name, roles, claims } = snapshot.user;
  const made: Case = {
    id: `${kind.replace('_', '-')}-${sessionId.slice(-8)}-${seq}`,
    source: {
      kind,
      sessionId,
      agent: failedAs ?? spoke?.agent ?? snapshot.agent,
      reason: reason ?? undefined,
      line: line?.type === 'call' ? index : undefined,
    },
    agent: snapshot.agent,
    user: { id, name, roles, claims },
    entry: snapshot.entry,
    input: snapshot.input,
    state: snapshot.state,
    history: linesOfItems(snapshot.history as Item[]),
    messages: snapshot.messages,
    expect: expectationsOf(source, line),
    recordings: [{ lines: snapshot.original }],
  };
  return pseudonymised(made, settings.evals.personalKeys);
}
