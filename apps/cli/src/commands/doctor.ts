import type { CompiledConfig, Log } from '@app/engine';
import { probeModels, type ProbeResult } from '@app/evals';
import { type ChannelTrial, tryChannels } from '@app/notifications';
import { type Diagnosis, findGaps, findStranded } from '@app/reporting';
import { type CheckOptions, withDeployment } from '../deployment.js';
import { count, printJson, printLine, printNote } from '../print.js';

type DoctorOptions = CheckOptions & { live?: boolean; mailTo?: string };

/** Prints each result as it comes, since a model can be slow. */
async function tryModels(compiled: CompiledConfig, { json }: DoctorOptions): Promise<ProbeResult[]> {
  const results: ProbeResult[] = [];
  for await (const result of probeModels(compiled)) {
    results.push(result);
    const { model, trial, tokens, problem, advice } = result;
    if (problem) process.exitCode = 1;
    if (json) continue;
    printLine(`${(problem ? 'failed' : 'ok').padEnd(8)}  ${model}: ${trial} (${count(tokens, 'token')})`);
    for (const sentence of [problem, advice]) if (sentence) printLine(`${''.padEnd(8)}  ${sentence}`);
  }
  return results;
}

async function tryOutbox({ settings }: CompiledConfig, { json, mailTo }: DoctorOptions): Promise<ChannelTrial[]> {
  const note = (fields: object, message: string): void => printNote(`${message} ${JSON.stringify(fields)}`);
  const log: Log = { info: note, warn: note, error: note };
  const trials = await tryChannels(settings, log, mailTo);
  if (trials.some(({ problem }) => problem)) process.exitCode = 1;
  for (const { channel, url, problem } of json ? [] : trials) {
    printLine(`${(problem ? 'failed' : 'ok').padEnd(8)}  ${channel}: a test to ${url}`);
    if (problem) printLine(`${''.padEnd(8)}  ${problem}`);
  }
  return trials;
}

/** Exits with 1 if anything would be stranded, or a model or a channel fails a trial. */
export function doctor(options: DoctorOptions): Promise<void> {
  return withDeployment(options, async (compiled, records) => {
    const found: Diagnosis[] = [];
    if (records) for await (const diagnosis of findStranded(compiled, records)) found.push(diagnosis);
    found.push(...findGaps(compiled));
    const stranded = found.filter(({ level }) => level === 'stranded').length;
    if (stranded > 0) process.exitCode = 1;

    if (!options.json) {
      for (const { level, subject, problem } of found) printLine(`${level.padEnd(8)}  ${subject}: ${problem}`);
      if (!records) printLine(`There is no data in ${options.dataDir}, so only the config was checked.`);
      printLine(`${stranded} stranded, ${count(found.length - stranded, 'warning')}.`);
    }
    const live = options.live ? await tryModels(compiled, options) : undefined;
    const channels = options.live ? await tryOutbox(compiled, options) : undefined;
    if (options.json) printJson({ checkedData: records !== undefined, items: found, live, channels });
  });
}
