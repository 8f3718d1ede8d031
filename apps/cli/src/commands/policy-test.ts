import { ConfigError } from '@app/config';
import type { Action } from '@app/protocol';
import { type CheckedCall, type PolicyChange, replayPolicy } from '@app/reporting';
import { type CheckOptions, withDeployment } from '../deployment.js';
import { count, printJson, printLine, shorten } from '../print.js';

const MAX_ARGUMENTS_LENGTH = 120;

const HEADINGS: Record<Action, string> = {
  review: 'Newly reviewed',
  confirm: 'Newly left to the customer to confirm',
  deny: 'Newly denied',
  allow: 'Newly allowed',
};

function printGroup(heading: string, changes: PolicyChange[]): void {
  if (changes.length === 0) return;
  const ruled = ({ action, rule }: PolicyChange['before']): string => (rule ? `${action} (${rule})` : action);
  printLine(`${heading}: ${changes.length}`);
  for (const { callId, tool, arguments: args, before, after } of changes) {
    const shown = shorten(JSON.stringify(args), MAX_ARGUMENTS_LENGTH);
    printLine(`  ${callId}  ${tool} ${shown}  ${ruled(before)} -> ${ruled(after)}`);
  }
  printLine();
}

const FATES: Record<CheckedCall['fate'], string> = {
  rejected: 'were rejected',
  edited: 'were edited',
  approved: 'were approved',
  undecided: 'nobody decided',
};

function printFindings(checked: CheckedCall[]): void {
  for (const [fate, words] of Object.entries(FATES)) {
    const calls = checked.filter((call) => call.fate === fate);
    const flagged = calls.filter(({ findings }) => findings.length > 0);
    if (calls.length === 0) continue;
    printLine(`The checks flag ${flagged.length} of ${count(calls.length, 'call')} that ${words}.`);
    for (const { callId, tool, arguments: args, findings } of flagged) {
      printLine(`  ${callId}  ${tool} ${shorten(JSON.stringify(args), MAX_ARGUMENTS_LENGTH)}`);
      for (const { check, message } of findings) printLine(`    ${check}: ${message}`);
    }
    printLine();
  }
}

export function policyTest(options: CheckOptions): Promise<void> {
  return withDeployment(options, async (compiled, records) => {
    if (!records)
      throw new ConfigError(`There is no data in ${options.dataDir} to replay. Pass --data-dir, or set DATABASE_URL.`);
    const replay = await replayPolicy(compiled, records);
    if (options.json) return printJson(replay);
    const { replayed, skipped, changes, checked } = replay;
    printFindings(checked);
    for (const [action, heading] of Object.entries(HEADINGS))
      printGroup(
        heading,
        changes.filter(({ after }) => after.action === action),
      );
    printGroup(
      'Newly allowed, and once rejected by a person',
      changes.filter(({ after, wasRejected }) => wasRejected && after.action === 'allow'),
    );
    printLine(
      `${changes.length} of ${count(replayed, 'stored call')} would change.${skipped ? ` ${skipped} more are of tools that are gone.` : ''}`,
    );
  });
}
