import type { OpenWorkflow, Page, PageQuery, StepRecord } from '@app/protocol';
import type { CallRow, Store, WorkflowProgress } from '@app/store';

/** A workflow's progress, with what the ledger says of each step. */
export async function recordOf(
  calls: { pick(ids: string[]): Promise<CallRow[]> },
  sessionId: string,
  { workflow, version, start, rounds }: WorkflowProgress,
): Promise<OpenWorkflow> {
  const rows = new Map((await calls.pick(rounds.flat().map(({ callId }) => callId))).map((call) => [call.id, call]));
  const stepOf = ({ callId, digest }: WorkflowProgress['rounds'][number][number]): StepRecord => {
    const call = rows.get(callId);
    if (!call) throw new Error(`The step ${callId} is missing from the ledger.`);
    const { text = '', value, isCut, repeats } = (call.status === 'settled' && call.result) || {};
    return { step: call.tool, digest, outcome: repeats ?? call.outcome, text, value, isCut };
  };
  return { sessionId, workflow, version, start, rounds: rounds.map((round) => round.map(stepOf)) };
}

export async function openWorkflows(store: Store, query: PageQuery): Promise<Page<OpenWorkflow>> {
  const { items, nextCursor } = await store.sessions.withWorkflows(query);
  const records = items.flatMap(({ id, workflows }) =>
    workflows.map((progress) => recordOf(store.calls, id, progress)),
  );
  return { items: await Promise.all(records), nextCursor };
}
