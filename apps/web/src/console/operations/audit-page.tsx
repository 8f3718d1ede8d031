import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import type { AuditQuery } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Field } from '../../shared/field.js';
import { Problem } from '../../shared/states.js';
import { rangeOf } from '../parts/days.js';
import { saveFile } from '../../shared/save-file.js';
import { useAction } from '../../shared/use-action.js';
import { ChangeList } from './change-list.js';
import { ClosedCards } from './closed-cards.js';
import { Filter } from '../parts/filter.js';
import { Sheet } from '../parts/sheet.js';
import { SearchBox } from '../parts/search-box.js';

const LISTS = { decisions: 'Decisions', changes: 'Holds, people, keys and lessons' };

export function AuditPage(): ReactNode {
  const { client } = useAccount();
  const [search, setSearch] = useSearchParams();
  const read = (name: string): string => search.get(name) ?? '';
  const filter = { text: read('text'), firstDay: read('firstDay'), lastDay: read('lastDay'), session: read('session') };
  const list = read('show') === 'changes' ? 'changes' : 'decisions';
  const set = (name: string, value: string): void =>
    setSearch(
      Object.entries({ ...Object.fromEntries(search), [name]: value }).filter(([, one]) => one),
      { replace: true },
    );
  const sessionId = filter.session.trim() || undefined;
  const range = rangeOf(filter.firstDay, filter.lastDay);
  const download = useAction({
    mutationFn: async ([name, format]: ['audit' | 'actions', AuditQuery['format']]) => {
      const query = { format, sessionId, ...range };
      saveFile(
        await (name === 'audit' ? client.audit.download(query) : client.audit.downloadActions(query)),
        `${name}.${format}`,
      );
    },
  });
  const field = (name: keyof typeof filter, label: string, type: string): ReactNode => (
    <Field label={label} type={type} value={filter[name]} onChange={(value) => set(name, value)} />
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
          {field('session', 'Session id', 'text')}
        </div>
        <p className="quiet">
          {list === 'changes'
            ? 'These narrow the downloads. Only the days narrow the list below.'
            : 'These narrow the downloads and the list below.'}
        </p>
        <div className="row">
          <button onClick={() => download.mutate(['actions', 'csv'])}>
            <Download /> One row for each action (CSV)
          </button>
          <button onClick={() => download.mutate(['audit', 'csv'])}>
            <Download /> Every event (CSV)
          </button>
          <button onClick={() => download.mutate(['audit', 'jsonl'])}>
            <Download /> Every event (JSON Lines)
          </button>
          <span role="status" className="quiet">
            {download.isPending && 'Preparing the file…'}
          </span>
        </div>
        <Problem error={download.error} />
      </fieldset>
      <Filter state={{ names: LISTS, current: list, choose: (name) => set('show', name) }} />
      {list === 'changes' ? (
        <ChangeList range={range} />
      ) : (
        <>
          <h2>Latest decisions{sessionId && ' in this session'}</h2>
          <SearchBox
            label="Search by customer, amount, tool or reviewer"
            value={filter.text}
            onChange={(text) => set('text', text)}
          />
          <ClosedCards filter={{ sessionId, text: filter.text.trim() || undefined, ...range }} />
        </>
      )}
    </Sheet>
  );
}
