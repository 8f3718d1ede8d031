import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Exact } from '../../shared/text/exact.js';
import { Value } from '../../shared/text/value.js';
import type { Change } from './leaves.js';

export function Changes({ changes }: { changes: Change[] }): ReactNode {
  return (
    <ul className="items changes" aria-label="Changes">
      {changes.map(({ path, label, before, value }) => (
        <li key={path}>
          <Exact text={label} />:{' '}
          <del>
            <Value value={before} />
          </del>{' '}
          <ArrowRight />
          <span className="spoken">to</span>{' '}
          <strong>
            <Value value={value} />
          </strong>
        </li>
      ))}
    </ul>
  );
}
