import { type ReactNode, useState } from 'react';
import { asLabel, failureCodeSchema, type SessionQuery } from '@app/protocol';
import { Field } from '../../shared/field.js';
import { rangeOf } from '../parts/days.js';
import { SearchBox } from '../parts/search-box.js';
import { Summary } from '../parts/summary.js';

const BLANK = { text: '', userId: '', agent: '', failure: '', metadata: '', firstDay: '', lastDay: '' };
type Fields = typeof BLANK;

function queryOf({ text, userId, agent, failure, metadata, firstDay, lastDay }: Fields): Partial<SessionQuery> {
  return {
    text: text.trim() || undefined,
    userId: userId.trim() || undefined,
    agent: agent.trim() || undefined,
    failure: failureCodeSchema.safeParse(failure).data,
    metadata: /^[^:]+:/.test(metadata) ? [metadata] : undefined,
    ...rangeOf(firstDay, lastDay),
  };
}

export function SessionSearch({ onSearch }: { onSearch: (query: Partial<SessionQuery>) => void }): ReactNode {
  const [fields, setFields] = useState(BLANK);
  const bind = (name: keyof Fields): { value: string; onChange: (value: string) => void } => ({
    value: fields[name],
    onChange: (value) => {
      const next = { ...fields, [name]: value };
      setFields(next);
      onSearch(queryOf(next));
    },
  });
  const inUse = Object.entries(fields).filter(([name, value]) => name !== 'text' && value).length;
  return (
    <div className="stack tight search" role="search">
      <SearchBox label="Search messages" {...bind('text')} />
      <details className="fold">
        <Summary className="quiet">More filters{inUse > 0 && ` (${inUse})`}</Summary>
        <div className="fields">
          <Field label="User id" {...bind('userId')} />
          <Field label="Agent" {...bind('agent')} />
          <label className="field">
            Failure
            <select value={fields.failure} onChange={({ target }) => bind('failure').onChange(target.value)}>
              <option value="">Any or none</option>
              {failureCodeSchema.options.map((code) => (
                <option key={code} value={code}>
                  {asLabel(code)}
                </option>
              ))}
            </select>
          </label>
          <Field label="Metadata" placeholder="key:value" {...bind('metadata')} />
          <Field label="First day" type="date" {...bind('firstDay')} />
          <Field label="Last day" type="date" {...bind('lastDay')} />
        </div>
      </details>
    </div>
  );
}
