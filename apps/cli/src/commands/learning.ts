import { setTimeout as sleep } from 'node:timers/promises';
import { activeLessonsOf, type LessonVersions } from '@app/protocol';
import { scoreOf } from '../card.js';
import { Mistake } from '../mistake.js';
import type { RemoteOptions } from '../options.js';
import { printJson, printLine, printNote, spent } from '../print.js';
import { withClient } from '../remote.js';
import { printFields } from '../table.js';

const POLL_MS = 1000;

export async function learn(options: RemoteOptions): Promise<void> {
  const { study, currency } = await withClient(options, async (client) => {
    const { evals } = client;
    let current = await evals.start({ kind: 'learning' });
    printNote(`The server is working on ${current.id}. It goes on if you stop waiting.`);
    while (current.status === 'running') current = await sleep(POLL_MS).then(() => evals.study(current.id));
    return { study: current, currency: (await client.site()).pricing.currency };
  });
  if (!study.learning) throw new Mistake(`Learning failed: ${study.problem}`);
  if (study.status === 'failed') process.exitCode = 1;
  if (options.json) return printJson(study);
  for (const { agent, outcome, why, approvalId, lessons, scores } of study.learning.agents) {
    const cases = {
      Training: scores.training && scoreOf(scores.training),
      'Held apart': scores.heldApart && scoreOf(scores.heldApart),
      Committed: scores.committed && scoreOf(scores.committed),
    };
    printFields({
      Agent: agent,
      Result: outcome === 'not_run' ? `It could not be run. ${why}` : why,
      Card: approvalId,
      Lessons: lessons,
      ...cases,
      'Unchecked judges': scores.uncheckedJudges,
    });
    printLine();
  }
  if (study.learning.agents.length === 0) printLine('There are no recent mistakes to learn from.');
  printLine(spent(study.learning.usage, currency));
}

function printVersions(versioned: LessonVersions): void {
  printFields({ Agent: versioned.agent, Version: versioned.active ?? 'none', Lessons: activeLessonsOf(versioned) });
}

export async function list(options: RemoteOptions): Promise<void> {
  const page = await withClient(options, ({ lessons }) => lessons.list());
  if (options.json) return printJson(page);
  if (page.items.length === 0) printNote('No agent has lessons. `countersign learn` proposes some.');
  page.items.forEach(printVersions);
}

export async function rollBack(agent: string, options: RemoteOptions): Promise<void> {
  const versioned = await withClient(options, async ({ lessons }) => {
    const active = (await lessons.list()).items.find((one) => one.agent === agent)?.active;
    if (!active)
      throw new Mistake(`${agent} has no active lessons. Check the name against \`countersign lessons list\`.`);
    return lessons.rollBack(agent, active);
  });
  if (options.json) printJson(versioned);
  else printVersions(versioned);
}
