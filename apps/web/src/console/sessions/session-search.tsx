import type { ReactNode } from 'react';
import { asLabel, failureCodeSchema } from '@app/protocol';
import { Field } from '../../shared/field.js';
import { SearchBox } from '../parts/search-box.js';
import { Summary } from '../parts/summary.js';
import { NoticesSwitch } from '../parts/notices.js';
import { type Fields, FOLDED_FIELDS, type SessionFilters } from './use-session-filters.js';

export function SessionSearch({ filters: { fields, type, choose } }: { filters: SessionFilters }): ReactNode {
  const bind = (name: keyof Fields): { value: string; onChange: (value: string) => void } => ({
    value: fields[name],
    onChange: (value) => type({ [name]: value }),
  });
  const inUse = FOLDED_FIELDS.filter((name) => fields[name]).length;
  return (
    <div className="stack tight search" role="search">
      <div className="list-head">
        <SearchBox label="Search names, ids and messages" {...bind('search')} />
        <NoticesSwitch />
      </div>
      <details className="fold">
        <Summary className="quiet">More filters{inUse > 0 && ` (${inUse})`}</Summary>
        <div className="fields">
          <Field label="User id" {...bind('userId')} />
          <Field label="Agent" {...bind('agent')} />
          <label className="field">
            Failure
            <select value={fields.failure} onChange={({ target }) => choose({ failure: target.value })}>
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
