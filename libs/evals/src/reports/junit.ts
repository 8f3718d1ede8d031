import { type EvalReport, passRateOf } from '@app/protocol';

const NOT_IN_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const escaped = (text: string): string =>
  text.replace(NOT_IN_XML, '\ufffd').replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);

function testCaseOf({ id, trials }: EvalReport['cases'][number]): string {
  const failed = trials.filter(({ status }) => status !== 'passed');
  const details = new Set(failed.flatMap(({ problems }) => problems.map(({ check, detail }) => `${check}: ${detail}`)));
  const message = `${failed.length} of ${trials.length} trials did not pass`;
  const failure =
    failed.length > 0 ? `<failure message="${message}">${escaped([...details].join('\n'))}</failure>` : '';
  return `    <testcase classname="countersign" name="${escaped(id)}">${failure}</testcase>`;
}

/** A case is one test, which fails if any of its trials did not pass. */
export function asJUnit({ cases }: EvalReport): string {
  const counts = `tests="${cases.length}" failures="${cases.filter((one) => passRateOf(one) < 1).length}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts}>`,
    `  <testsuite name="countersign eval" ${counts}>`,
    ...cases.map(testCaseOf),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
