import { digestOf, type Runtime } from '@app/engine';
import { type Case, type CaseKind, fullPage, Refusal } from '@app/protocol';
import { caseOf } from '../cases/from-session.js';
import { type Archive, archiveOf } from '../dry-runs/snapshot.js';

const PER_KIND = 25;
const KINDS: CaseKind[] = ['rejection', 'edit', 'thumbs_down', 'failure', 'approval'];

/** Failures that are not the agent's doing, and that no lesson could mend. */
const BEYOND_AN_AGENT = ['model_error', 'internal', 'budget', 'guardrail'];

export const isMistake = ({ source }: Case): boolean => source?.kind !== 'approval';

/** The latest cases of each kind since a time. */
export async function recentCases(runtime: Runtime, from: string): Promise<Case[]> {
  const { store, log } = runtime;
  const pages = await Promise.all(
    KINDS.map((kind) => fullPage({ limit: PER_KIND }, (page) => store.caseSources.list({ ...page, kind, from }))),
  );
  const sources = pages.flatMap(({ items }) => items).toSorted((one, other) => one.id.localeCompare(other.id));
  const cases: Case[] = [];
  let archive: Archive | undefined;
  for (const source of sources) {
    const session =
      archive?.session.id === source.sessionId ? archive.session : await store.sessions.find(source.sessionId);
    if (!session) continue;
    if (archive?.session !== session) archive = await archiveOf(store, session);
    const event = archive.events.find(({ seq }) => seq === source.seq);
    if (event?.type === 'run.failed' && BEYOND_AN_AGENT.includes(event.data.code)) continue;
    try {
      cases.push(await caseOf(runtime, archive, source));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      log.info({ sessionId: source.sessionId, seq: source.seq }, `No case was made: ${error.message}`);
    }
  }
  return cases;
}

/**
 * Deals whole sessions into two halves, since cases of one session share their words. Those with a mistake are dealt
 * first, so that each half gets its share of them. The order owes nothing to time or to content.
 */
export function split(cases: Case[]): { training: Case[]; heldApart: Case[] } {
  const sessionOf = ({ source }: Case): string => source?.sessionId ?? '';
  const shuffled = (some: Case[]): string[] =>
    some.map(sessionOf).toSorted((one, other) => digestOf(one).localeCompare(digestOf(other)));
  const sessions = [...new Set([...shuffled(cases.filter(isMistake)), ...shuffled(cases)])];
  const half = (parity: number): Case[] => cases.filter((one) => sessions.indexOf(sessionOf(one)) % 2 === parity);
  return { training: half(0), heldApart: half(1) };
}
