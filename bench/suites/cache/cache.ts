import type { Reading } from '../../../e2e/support/prefix-cache.js';
import type { Lab } from '../../lab.js';
import { rounded } from '../../measure.js';
import type { Cause, Metered } from './meter.js';
import { type Scenario, throughBareSdk, throughCountersign } from './replay.js';

const BYTES_PER_TOKEN = 4;

const SCENARIOS: Record<string, Scenario> = {
  'Pauses, 50 turns': { turns: 50, hasMemoryAndPlan: false },
  'With memories and plans': { turns: 50, hasMemoryAndPlan: true },
  '200 turns, compacted': { turns: 200, hasMemoryAndPlan: true },
  'On a budget of 24,000': { turns: 200, hasMemoryAndPlan: true, budget: 24_000 },
};

type Columns = Record<string, number>;

const total = (readings: Reading[], key: keyof Reading): number => readings.reduce((sum, one) => sum + one[key], 0);

function sharesOf(readings: Metered[]): Columns {
  const percent = (bytes: number): number => rounded((100 * bytes) / total(readings, 'sent'), 2);
  const after = (cause: Cause): Metered[] => readings.filter((one) => one.cause === cause);
  const lostIn = (some: Metered[]): number => percent(total(some, 'repeated') - total(some, 'served'));
  return {
    'cacheable, %': percent(total(readings, 'served')),
    'at most, %': percent(total(readings, 'repeated')),
    'gap, points': lostIn(readings),
    'at the handoff': lostIn(after('handoff')),
    'at compactions': lostIn(after('compaction')),
    elsewhere: lostIn(after('other')),
    compactions: after('compaction').length,
  };
}

function tokensOf(readings: Reading[], bare: Reading[]): Columns {
  const tokens = (bytes: number): number => Math.round(bytes / BYTES_PER_TOKEN);
  const sent = total(readings, 'sent');
  return {
    requests: readings.length,
    'input tokens': tokens(sent),
    'not cacheable': tokens(sent - total(readings, 'served')),
    'added to the first request': tokens((readings[0]?.sent ?? 0) - (bare[0]?.sent ?? 0)),
    'added in all, %': rounded(100 * (sent / total(bare, 'sent') - 1)),
  };
}

/** How much of a conversation's input a prefix cache could serve, and how much input there is beside the bare SDK's. */
export async function cache(lab: Lab): Promise<void> {
  const replays: { name: string; readings: Metered[]; bare: Metered[] }[] = [];
  for (const turns of new Set(Object.values(SCENARIOS).map((scenario) => scenario.turns))) {
    const bare = await throughBareSdk(turns);
    replays.push({ name: `Bare SDK, ${turns} turns`, readings: bare, bare });
    for (const [name, scenario] of Object.entries(SCENARIOS))
      if (scenario.turns === turns) replays.push({ name, readings: await throughCountersign(lab, scenario), bare });
  }
  for (const columnsOf of [sharesOf, tokensOf])
    console.table(Object.fromEntries(replays.map(({ name, readings, bare }) => [name, columnsOf(readings, bare)])));
}
