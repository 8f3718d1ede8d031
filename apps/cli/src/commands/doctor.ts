import { type Diagnosis, findGaps, findStranded } from '@app/engine';
import { type CheckOptions, withDeployment } from '../deployment.js';
import { count, printJson, printLine } from '../print.js';

/** Exits with 1 if anything would be stranded. */
export function doctor(options: CheckOptions): Promise<void> {
  return withDeployment(options, async (blueprint, records) => {
    const found: Diagnosis[] = [];
    if (records) for await (const diagnosis of findStranded(blueprint, records)) found.push(diagnosis);
    found.push(...findGaps(blueprint));
    const stranded = found.filter(({ level }) => level === 'stranded').length;
    if (stranded > 0) process.exitCode = 1;

    if (options.json) return printJson({ checkedData: records !== undefined, items: found });
    for (const { level, subject, problem } of found) printLine(`${level.padEnd(8)}  ${subject}: ${problem}`);
    if (!records) printLine(`There is no data in ${options.dataDir}, so only the config was checked.`);
    printLine(`${stranded} stranded, ${count(found.length - stranded, 'warning')}.`);
  });
}
