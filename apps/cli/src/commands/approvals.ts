import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Client } from '@app/client';
import type { ApprovalKind, ApprovalStatus, Decision, DecisionName } from '@app/protocol';
import { decisionSchema, parseMarked } from '@app/protocol';
import { CARD_COLUMNS, printCard } from '../card.js';
import { printList } from '../list.js';
import { Mistake } from '../mistake.js';
import type { ListOptions, RemoteOptions } from '../options.js';
import { printJson, printLine } from '../print.js';
import { withClient } from '../remote.js';

interface Filters extends ListOptions {
  status: ApprovalStatus | 'any';
  kind?: ApprovalKind;
  session?: string;
  decidable?: boolean;
}

type DecideOptions = RemoteOptions & Partial<Omit<Decision, 'decision' | 'arguments'>> & { arguments?: string };

export function list(options: Filters): Promise<void> {
  const { kind, session: sessionId, decidable } = options;
  const status = options.status === 'any' ? undefined : options.status;
  return withClient(options, ({ approvals }) =>
    printList(options, {
      read: (page) => approvals.list({ ...page, status, kind, sessionId, decidable }),
      columns: CARD_COLUMNS,
      none: `There are no ${status ?? 'such'} cards that this token may see.`,
    }),
  );
}

export async function show(id: string, options: RemoteOptions): Promise<void> {
  const card = await withClient(options, ({ approvals }) => approvals.get(id));
  (options.json ? printJson : printCard)(card);
}

/** The end of the input counts as no. */
async function isConfirmed(question: string): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stdout, prompt: `${question} [y/N] ` });
  lines.prompt();
  const [answer] = await Promise.race([once(lines, 'line'), once(lines, 'close')]);
  lines.close();
  return /^y(es)?$/i.test(String(answer).trim());
}

/** The digest of the card as it was put on the screen. Nothing decides on a card that nobody has seen. */
async function digestSeen(client: Client, id: string, decision: DecisionName, options: DecideOptions): Promise<string> {
  if (!process.stdin.isTTY || !process.stdout.isTTY || options.json)
    throw new Mistake(
      `A decision needs the card's digest. Read \`countersign approvals show ${id}\`, and pass --digest.`,
    );
  const card = await client.approvals.get(id);
  if (card.status !== 'pending') throw new Mistake(`This card is already ${card.status}.`);
  if (!card.digest) throw new Mistake('This card is for a reviewer to decide. Use the token of one.');
  printCard(card);
  printLine();
  if (options.arguments) printLine(`With these arguments instead: ${JSON.stringify(argumentsIn(options.arguments))}`);
  if (await isConfirmed(`Send "${decision}"?`)) return card.digest;
  throw new Mistake('Nothing was decided.');
}

function readJson(text: string): unknown {
  try {
    return parseMarked(text);
  } catch {
    throw new Mistake(`--arguments is invalid. Use JSON, in quotes that the shell removes, such as '{"amount": 30}'.`);
  }
}

function argumentsIn(text: string | undefined): Decision['arguments'] {
  const edit = decisionSchema.pick({ arguments: true }).safeParse({ arguments: text && readJson(text) });
  if (edit.success) return edit.data.arguments;
  const [issue] = edit.error.issues;
  throw new Mistake(`--${issue?.path.join('.')}: ${issue?.message}.`);
}

export async function decide(id: string, decision: DecisionName, options: DecideOptions): Promise<void> {
  const { reason, note, result } = options;
  const edited = argumentsIn(options.arguments);
  const card = await withClient(options, async (client) => {
    const digest = options.digest ?? (await digestSeen(client, id, decision, options));
    return client.approvals.decide(id, { decision, digest, reason, note, result, arguments: edited });
  });
  if (options.json) return printJson(card);
  if (card.status !== 'pending') return printLine(`${id} is ${card.status}.`);
  printLine(`${id} is still pending, with ${card.votes?.length ?? 0} of ${card.approvals ?? 1} approvals.`);
  if (options.arguments)
    printLine('The edit gave it a new digest. `countersign approvals show` prints what would now run.');
}
