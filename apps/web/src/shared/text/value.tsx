import type { ReactNode } from 'react';
import { useLanguage } from '../language.js';
import { Exact } from './exact.js';

/** Any JSON value, as labels and lists. Nothing is cut short. */
export function Value({ value }: { value: unknown }): ReactNode {
  const { t, fieldName } = useLanguage();
  if (typeof value === 'string')
    return value.trim() ? <Exact text={value} /> : <span className="quiet">{t('value.emptyText')}</span>;
  if (typeof value === 'number') return String(value);
  if (typeof value === 'boolean') return t(value ? 'value.yes' : 'value.no');
  const entries = Object.entries(value ?? {});
  if (entries.length === 0) return <span className="quiet">{t('value.none')}</span>;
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
            <Exact text={fieldName(key)} />
          </dt>
          <dd>
            <Value value={inner} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
