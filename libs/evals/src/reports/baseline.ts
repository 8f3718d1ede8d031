import { ConfigError } from '@app/config';
import { type EvalReport, evalReportSchema, isObject, parsedIfJson, passRateOf } from '@app/protocol';
import { parseLocated, readText } from '../cases/text-file.js';

/**
 * Ids of cases. One that the baseline has no score for is taken to have passed there, so a new case that fails is worse.
 * One that could not be run now is in none of the lists.
 */
export interface Comparison {
  worse: string[];
  better: string[];
  gone: string[];
}

export function compare(report: EvalReport, baseline: EvalReport): Comparison {
  const before = new Map(baseline.cases.map((one) => [one.id, passRateOf(one)]));
  const moved = (sign: number): string[] =>
    report.cases.flatMap((one) => {
      const rate = passRateOf(one);
      return rate !== null && Math.sign(rate - (before.get(one.id) ?? 1)) === sign ? [one.id] : [];
    });
  const gone = [...before.keys()].filter((id) => !report.cases.some((one) => one.id === id));
  return { worse: moved(-1), better: moved(1), gone };
}

export async function readReport(file: string): Promise<EvalReport> {
  const value = parsedIfJson(await readText(file));
  if (!isObject(value)) throw new ConfigError(`${file} is not a report. Make one with \`countersign eval --json\`.`);
  return parseLocated(evalReportSchema, { value, placeOf: () => file });
}
