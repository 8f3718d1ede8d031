import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'wouter';
import type { AuditQuery } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Field } from '../../shared/field.js';
import { Problem } from '../../shared/states.js';
import { rangeOf } from '../parts/days.js';
import { saveFile } from '../../shared/save-file.js';
import { ClosedCards } from './closed-cards.js';
import { Sheet } from '../parts/sheet.js';
import { SearchBox } from '../parts/search-box.js';

export function AuditPage(): ReactNode {
  const { client } = useAccount();
  const [search] = useSearchParams();
  const [filter, setFilter] = useState({ text: '', firstDay: '', lastDay: '', sessionId: search.get('session') ?? '' });
  const sessionId = filter.sessionId.trim() || undefined;
  const range = rangeOf(filter.firstDay, filter.lastDay);
  const download = useMutation({
    mutationFn: async (format: AuditQuery['format']) => {
      saveFile(await client.audit.download({ format, sessionId, ...range }), `audit.${format}`);
    },
  });
  const field = (name: keyof typeof filter, label: string, type: string): ReactNode => (
    <Field
      label={label}
      type={type}
      value={filter[name]}
      onChange={(value) => setFilter({ ...filter, [name]: value })}
    />
  );

  return (
    <Sheet
      title="Audit trail"
      about="For each call: who proposed it, which rule applied, who decided what and when, and what ran."
    >
      <fieldset className="panel stack" disabled={download.isPending}>
        <div className="fields">
          {field('firstDay', 'First day', 'date')}
          {field('lastDay', 'Last day', 'date')}
          {field('sessionId', 'Session id', 'text')}
        </div>
        <p className="quiet">These narrow both the download and the list below.</p>
        <div className="row">
          <button onClick={() => download.mutate('csv')}>
            <Download /> Download CSV
          </button>
          <button onClick={() => download.mutate('jsonl')}>
            <Download /> Download JSON Lines
          </button>
          <span role="status" className="quiet">
            {download.isPending && 'Preparing the file…'}
          </span>
        </div>
        <Problem error={download.error} />
      </fieldset>
      <h2>Latest decisions{sessionId && ' in this session'}</h2>
      <SearchBox
        label="Search by customer, amount, tool or reviewer"
        value={filter.text}
        onChange={(text) => setFilter({ ...filter, text })}
      />
      <ClosedCards filter={{ sessionId, text: filter.text.trim() || undefined, ...range }} />
    </Sheet>
  );
}
