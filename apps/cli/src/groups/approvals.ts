import type { Command } from 'commander';
import type { DecisionName } from '@app/protocol';
import { listCommand, parseId, remoteCommand } from '../options.js';

const load = () => import('../commands/approvals.js');

const REASON = ['--reason <text>', 'goes to the model, which may repeat it to the customer'] as const;

export function registerApprovals(program: Command): void {
  const group = program.command('approvals').description('read and decide cards');

  listCommand(group, 'list cards, oldest first')
    .option('--status <status>', 'such as approved or rejected, or any', 'pending')
    .option('--kind <kind>', 'such as tool, handoff or unknown_outcome')
    .option('--session <id>', 'only those of this session', parseId)
    .option('--decidable', 'only those that still want a decision from you')
    .action(async (options) => (await load()).list(options));

  remoteCommand(group, 'show', 'print a card in full, with its digest')
    .argument('<id>', "the card's id", parseId)
    .action(async (id, options) => (await load()).show(id, options));

  const deciding = (decision: DecisionName, description: string): Command =>
    remoteCommand(group, decision.replace('_', '-'), description)
      .argument('<id>', "the card's id", parseId)
      .option('--digest <digest>', 'as `show` printed it; without one, the card is shown and you are asked')
      .option('--note <text>', 'for staff alone')
      .action(async (id, options) => (await load()).decide(id, decision, options));

  deciding('approve', 'vote for a card').option('--arguments <json>', 'run the call with these instead');
  deciding('reject', 'reject a card').option(...REASON);
  deciding('respond', "answer in the tool's place").requiredOption('--result <text>', 'what the model gets');
  deciding('retry', 'run a write of unknown outcome again');
  deciding('mark_done', 'say that such a write happened').option('--result <text>', 'what the model gets');
  deciding('mark_failed', 'say that it did not').option(...REASON);
}
