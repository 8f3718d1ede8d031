import { type EvalReport, isUnchecked, notRunIn, scoredIn, type Trial } from '@app/protocol';

const NOT_IN_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const escaped = (text: string): string =>
  text.replace(NOT_IN_XML, '\ufffd').replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);

type Result = EvalReport['cases'][number];

/** Undefined if every trial passed. */
function faultOf({ trials }: Result): { tag: 'failure' | 'error'; what: string; trials: Trial[] } | undefined {
  const failed = scoredIn(trials).filter(({ status }) => status !== 'passed');
  if (failed.length > 0) return { tag: 'failure', what: 'did not pass', trials: failed };
  if (isUnchecked({ trials })) return { tag: 'error', what: 'checked nothing', trials };
  const notRun = notRunIn(trials);
  return notRun.length > 0 ? { tag: 'error', what: 'could not be run', trials: notRun } : undefined;
}

function contentOf(one: Result): string {
  const fault = faultOf(one);
  if (!fault) return '';
  const { tag, what, trials } = fault;
  const details = new Set(trials.flatMap(({ problems }) => problems.map(({ check, detail }) => `${check}: ${detail}`)));
  const message = `${trials.length} of ${one.trials.length} trials ${what}`;
  return `<${tag} message="${message}">${escaped([...details].join('\n'))}</${tag}>`;
}

const testCaseOf = (one: Result): string =>
  `    <testcase classname="countersign" name="${escaped(one.id)}">${contentOf(one)}</testcase>`;

/** A case is one test, which fails if one of its trials did, and is otherwise an error if one has no score. */
export function asJUnit({ cases }: EvalReport): string {
  const count = (tag: string): number => cases.filter((one) => faultOf(one)?.tag === tag).length;
  const errors = count('error') > 0 ? ` errors="${count('error')}"` : '';
  const counts = `tests="${cases.length}" failures="${count('failure')}"${errors}`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${counts}>`,
    `  <testsuite name="countersign eval" ${counts}>`,
    ...cases.map(testCaseOf),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
