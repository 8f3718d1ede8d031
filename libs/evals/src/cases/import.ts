import { basename, extname } from 'node:path';
import { ConfigError } from '@app/config';
import type { Case } from '@app/protocol';
import { linesIn } from './chat-messages.js';
import { pseudonymised } from './pseudonyms.js';
import { type Transcript, transcriptsIn } from './transcripts.js';

export interface ImportOptions {
  /** Becomes each case's `onlyExpected`. */
  writes?: string[];
  /** An output that matches is a call that failed. */
  errorPattern?: RegExp;
  redact: boolean;
}

/** A trial that crashed has a reward and no messages, so the customer's words are those of the first that has any. */
function caseOfTask(caseId: string, transcripts: Transcript[], { writes, errorPattern }: ImportOptions): Case {
  const recordings = transcripts.map(({ id, reward, messages }) => ({
    id,
    reward,
    lines: linesIn(messages, errorPattern),
  }));
  const messages = recordings
    .map(({ lines }) => lines.flatMap((line) => (line.type === 'user' ? [line.text] : [])))
    .find((said) => said.length > 0);
  if (!messages) throw new ConfigError(`${transcripts[0]?.place}: this transcript has no message from a user.`);
  const actions = transcripts.find(({ expectedActions }) => expectedActions)?.expectedActions;
  const onlyExpected = writes?.length ? writes : undefined;
  // Alone, an empty list of calls would be a check that cannot fail.
  const calls = actions?.length || onlyExpected ? actions : undefined;
  return { id: caseId, messages, expect: (calls ?? onlyExpected) && { calls, onlyExpected }, recordings };
}

/** Transcripts as cases. Those with the same `task` become one case, with a recording each. */
export async function importTranscripts(file: string, options: ImportOptions): Promise<Case[]> {
  const byCase = new Map<string, Transcript[]>();
  for (const [index, transcript] of (await transcriptsIn(file)).entries()) {
    const { id, task, place } = transcript;
    const caseId = task === undefined ? (id ?? `${basename(file, extname(file))}-${index + 1}`) : `task-${task}`;
    const earlier = byCase.get(caseId);
    if (earlier && task === undefined) throw new ConfigError(`${place}: the id "${caseId}" is used twice. Change one.`);
    byCase.set(caseId, [...(earlier ?? []), transcript]);
  }
  return [...byCase]
    .map(([caseId, transcripts]) => caseOfTask(caseId, transcripts, options))
    .map((one) => (options.redact ? pseudonymised(one, []) : one));
}
