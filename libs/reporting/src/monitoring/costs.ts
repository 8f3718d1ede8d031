import { freeModelsIn, type Settings } from '@app/config';
import type { CostPurpose, Statistics, Usage } from '@app/protocol';
import type { Spent } from '@app/store';

/** Costs are stored as they were priced at the time, so a price that is set later mends none of them. */
export function costsOf(spent: Spent[], settings: Settings): Statistics['costs'] {
  const free = freeModelsIn(settings);
  const unpricedIn = ({ model, tokens, cost, unpricedTokens }: Spent): number => {
    const isFree = model === null ? free.length > 0 : free.includes(model);
    return unpricedTokens ?? (cost > 0 || isFree ? 0 : tokens);
  };
  const sumOf = (rows: Spent[]): Required<Usage> => ({
    tokens: rows.reduce((sum, { tokens }) => sum + tokens, 0),
    cost: rows.reduce((sum, { cost }) => sum + cost, 0),
    unpricedTokens: rows.reduce((sum, row) => sum + unpricedIn(row), 0),
  });
  const spentOn = (wanted: CostPurpose): Required<Usage> => sumOf(spent.filter(({ purpose }) => purpose === wanted));
  const unpriced = spent.flatMap((row) => (row.model !== null && unpricedIn(row) > 0 ? [row.model] : []));
  return {
    currency: settings.currency,
    total: sumOf(spent),
    byPurpose: {
      conversation: spentOn('conversation'),
      advice: spentOn('advice'),
      eval: spentOn('eval'),
      fork: spentOn('fork'),
      learning: spentOn('learning'),
    },
    unpricedModels: [...new Set(unpriced)].sort(),
  };
}
