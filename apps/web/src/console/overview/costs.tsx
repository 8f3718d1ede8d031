import type { ReactNode } from 'react';
import { type CostPurpose, costPurposeSchema, listOf, type Statistics, type Usage } from '@app/protocol';
import { Cost } from '../parts/cost.js';
import { asCount, counted } from '../parts/figures.js';
import { Table } from '../parts/table.js';
import { Panel } from './panel.js';

const PURPOSES: Record<CostPurpose, string> = {
  conversation: 'Conversations',
  advice: 'The advisor',
  eval: 'Evals',
  fork: 'Forks',
  learning: 'Learning',
};

const rowOf = (name: string, usage: Usage): [string, ...ReactNode[]] => [
  name,
  asCount(usage.tokens),
  <Cost key="cost" usage={usage} />,
];

export function Costs({ costs: { total, byPurpose, unpricedModels } }: { costs: Statistics['costs'] }): ReactNode {
  const rows = costPurposeSchema.options.map((purpose) => rowOf(PURPOSES[purpose], byPurpose[purpose]));
  return (
    <Panel title="Costs">
      <Table heads={['Spent on', 'Tokens', 'Cost']} rows={[...rows, rowOf('In all', total)]} />
      {total.unpricedTokens > 0 && (
        <p className="quiet">
          No price was set for {counted(total.unpricedTokens, 'token')}
          {unpricedModels.length > 0 && ` (${listOf(unpricedModels)})`}. The config’s <code>prices</code> apply from
          when they are set.
        </p>
      )}
    </Panel>
  );
}
