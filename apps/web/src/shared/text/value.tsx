import type { ReactNode } from 'react';
import { Exact } from './exact.js';
import { asLabel } from './words.js';

const NOTHING = <span className="quiet">none</span>;

/** Any JSON value, as labels and lists. Nothing is cut short. */
export function Value({ value }: { value: unknown }): ReactNode {
  if (typeof value === 'string')
    return value.trim() ? <Exact text={value} /> : <span className="quiet">empty text</span>;
  if (typeof value === 'number') return String(value);
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  const entries = Object.entries(value ?? {});
  if (entries.length === 0) return NOTHING;
  if (Array.isArray(value)) {
    return (
      <ol className="values">
        {entries.map(([index, item]) => (
          <li key={index}>
            <Value value={item} />
          </li>
        ))}
      </ol>
    );
  }
  return (
    <dl className="pairs">
      {entries.map(([key, inner]) => (
        <div key={key}>
          <dt>
            <Exact text={asLabel(key)} />
          </dt>
          <dd>
            <Value value={inner} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
