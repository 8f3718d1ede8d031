import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';

export interface FilterState<Name extends string> {
  names: Record<Name, string>;
  current: Name;
  choose: (name: string) => void;
  /** Added to a link, it keeps the filter. */
  search: string;
}

/** A list's filter. It lives in the URL, so that it survives a reload. */
export function useFilter<Name extends string>(names: Record<Name, string>, usual: NoInfer<Name>): FilterState<Name> {
  const [parameters, setParameters] = useSearchParams();
  const asked = parameters.get('show') ?? '';
  const current = Object.hasOwn(names, asked) ? (asked as Name) : usual;
  const choose = (show: string): void => setParameters({ show }, { replace: true });
  return { names, current, choose, search: current === usual ? '' : `?show=${current}` };
}

export function Filter({
  state: { names, current, choose },
}: {
  state: Omit<FilterState<string>, 'search'>;
}): ReactNode {
  return (
    <div className="filter" role="group" aria-label="Show">
      {Object.entries(names).map(([name, label]) => (
        <button key={name} className="plain" aria-pressed={name === current} onClick={() => choose(name)}>
          {label}
        </button>
      ))}
    </div>
  );
}
