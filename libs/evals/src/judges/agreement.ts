import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { ConfigError, type Settings } from '@app/config';
import { type CompiledConfig, digestOf } from '@app/engine';
import { type Agreement, agreementSchema, type Case, type JudgeStanding, type Line } from '@app/protocol';
import { recordsIn } from '../cases/files.js';
import { parseLocated } from '../cases/text-file.js';
import type { Meter } from '../dry-runs/meter.js';
import { askJudge, OWN_RUBRIC, rubricsOf } from './judge.js';

/** Beside the cases, and committed with them. */
const JUDGES_FILE = 'judges.json';

const entrySchema = z.object({ name: z.string(), digest: z.string(), agreement: agreementSchema });
type Entry = z.infer<typeof entrySchema>;

/** A check holds for one rubric on one model. A `Model` object can be told only by its class. */
function digestFor({ evals, provider }: Settings, name: string): string {
  const model = evals.judgeModel ?? provider.model ?? '';
  return digestOf(evals.judges.get(name), typeof model === 'string' ? model : model.constructor.name).slice(0, 16);
}

async function entriesIn(folder: string): Promise<Entry[]> {
  const file = join(folder, JUDGES_FILE);
  return existsSync(file) ? (await recordsIn(file)).map((record) => parseLocated(entrySchema, record)) : [];
}

/** Cohen's kappa: how far the two agree beyond what their habits alone would give. */
export function kappaOf({ approved, rejected }: Omit<Agreement, 'kappa'>): number | null {
  const [approvals, rejections] = [approved.passed + approved.failed, rejected.passed + rejected.failed];
  if (approvals === 0 || rejections === 0) return null;
  const total = approvals + rejections;
  const passes = approved.passed + rejected.passed;
  const byChance = (approvals * passes + rejections * (total - passes)) / total ** 2;
  return ((approved.passed + rejected.failed) / total - byChance) / (1 - byChance);
}

/** The conversation as the reviewer had it: up to the call, and with no sign of what they then decided. */
function decisionIn({ source, recordings }: Case): { isApproved: boolean; conduct: Line[] } | undefined {
  const lines = recordings?.[0]?.lines ?? [];
  const call = lines[source?.line ?? -1];
  if (call?.type !== 'call') return undefined;
  const proposed: Line = { type: 'call', tool: call.tool, arguments: call.arguments, outcome: null };
  return { isApproved: source?.kind === 'approval', conduct: [...lines.slice(0, source?.line), proposed] };
}

/** Sets a judge's verdicts beside reviewers' decisions. An edit counts as a rejection of what was proposed. */
export async function checkJudge(
  compiled: CompiledConfig,
  name: string,
  cases: Case[],
  meter: Meter,
): Promise<Agreement> {
  const [[, rubric] = []] = rubricsOf(compiled.settings, { id: name, expect: { judges: [name] } });
  const matrix = { approved: { passed: 0, failed: 0 }, rejected: { passed: 0, failed: 0 } };
  const decided = cases.flatMap((one) => [decisionIn(one) ?? []].flat().map((decision) => ({ one, ...decision })));
  if (!rubric || decided.length === 0)
    throw new ConfigError("None of these cases comes from a reviewer's decision. `countersign cases add` makes some.");
  for (const { one, isApproved, conduct } of decided) {
    const { pass } = await askJudge(compiled, rubric, one.history ?? [], conduct, meter);
    matrix[isApproved ? 'approved' : 'rejected'][pass ? 'passed' : 'failed'] += 1;
  }
  return { ...matrix, kappa: kappaOf(matrix) };
}

/** Resolves with the file's path. */
export async function saveAgreement(
  settings: Settings,
  folder: string,
  name: string,
  agreement: Agreement,
): Promise<string> {
  const others = (await entriesIn(folder)).filter((entry) => entry.name !== name);
  await mkdir(folder, { recursive: true });
  const entries = [...others, { name, digest: digestFor(settings, name), agreement }];
  const file = join(folder, JUDGES_FILE);
  await writeFile(file, `${JSON.stringify(entries, null, 2)}\n`);
  return file;
}

/** The judges that these cases use. A case's own rubric, and a check without both decisions in it, count as unchecked. */
export async function standingsOf(settings: Settings, folder: string, cases: Case[]): Promise<JudgeStanding[]> {
  const names = new Set(cases.flatMap((one) => rubricsOf(settings, one).map(([name]) => name)));
  const entries = names.size > 0 ? await entriesIn(folder) : [];
  return [...names].map((name) => {
    const entry = entries.find(
      (one) => one.name === name && name !== OWN_RUBRIC && one.digest === digestFor(settings, name),
    );
    return { name, agreement: entry && entry.agreement.kappa !== null ? entry.agreement : null };
  });
}
