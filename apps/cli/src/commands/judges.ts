import { casesFolderOf, checkJudge, loadCases, Meter, saveAgreement } from '@app/evals';
import { type Case, fullPage } from '@app/protocol';
import { withCompiledConfig } from '../compiled-config.js';
import type { RemoteOptions } from '../options.js';
import { printJson, printLine, printNote, spent } from '../print.js';
import { withClient } from '../remote.js';
import { printTable } from '../table.js';
import { casesFrom } from './cases.js';

const PER_KIND = 50;

function latestDecisions(options: RemoteOptions): Promise<Case[]> {
  return withClient(options, async (client) => {
    const kinds = ['approval', 'rejection', 'edit'] as const;
    const pages = await Promise.all(
      kinds.map((kind) => fullPage({ limit: PER_KIND }, (page) => client.evals.sources({ ...page, kind }))),
    );
    return (
      await casesFrom(
        client,
        pages.flatMap(({ items }) => items.map(({ id }) => id)),
      )
    ).map((file) => file.case);
  });
}

export function check(name: string, paths: string[], options: RemoteOptions & { config?: string }): Promise<void> {
  return withCompiledConfig(options.config, async (compiled) => {
    const meter = new Meter();
    const agreement = await checkJudge(
      compiled,
      name,
      await (paths.length > 0 ? loadCases(paths) : latestDecisions(options)),
      meter,
    );
    const file = await saveAgreement(compiled.settings, casesFolderOf(compiled.settings), name, agreement);
    printNote(`The result is in ${file}. Commit it with the cases.`);
    if (options.json) return printJson(agreement);
    printTable(['approved', 'rejected'] as const, {
      REVIEWER: (decision) => decision,
      'JUDGE PASSED': (decision) => agreement[decision].passed,
      'JUDGE FAILED': (decision) => agreement[decision].failed,
    });
    const { kappa } = agreement;
    printLine(
      kappa === null
        ? 'Kappa needs both approvals and rejections, so the judge is still unchecked.'
        : `Cohen's kappa: ${kappa.toFixed(2)}`,
    );
    printLine(spent(meter.usage, compiled.settings.currency));
  });
}
