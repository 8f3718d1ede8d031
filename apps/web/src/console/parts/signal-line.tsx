import { RadioTower } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SignalEntry } from '@app/client';
import { Exact } from '../../shared/text/exact.js';
import { Value } from '../../shared/text/value.js';
import { Summary } from './summary.js';

export function SignalLine({ entry: { name, data, by }, isOpen }: { entry: SignalEntry; isOpen?: boolean }): ReactNode {
  return (
    <details className="step" open={isOpen}>
      <Summary>
        <RadioTower /> Signal{' '}
        <code>
          <Exact text={name} />
        </code>{' '}
        <span className="quiet">
          from <bdi>{by?.name ?? 'the back end'}</bdi>
        </span>
      </Summary>
      <div className="stack tight">
        <h3>Data</h3>
        <Value value={data} />
      </div>
    </details>
  );
}
