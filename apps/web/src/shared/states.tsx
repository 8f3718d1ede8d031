import type { ReactNode } from 'react';
import { useLanguage } from './language.js';

export function Loading(): ReactNode {
  const { t } = useLanguage();
  return (
    <p className="state loading" role="status">
      {t('page.loading')}
    </p>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="state">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

/** Shows nothing while there is no error. */
export function Problem({ error, onRetry }: { error?: { message: string } | null; onRetry?: () => void }): ReactNode {
  const { t, explain } = useLanguage();
  if (!error) return null;
  return (
    <div className="callout bad row spread" role="alert">
      <span>{explain(error)}</span>
      {onRetry && (
        <button type="button" onClick={onRetry}>
          {t('page.retry')}
        </button>
      )}
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error?: Error | null; refetch?: () => Promise<unknown> };
  children: (data: Data) => ReactNode;
}

/** What was read earlier stays on show when reading it again fails. */
export function Loaded<Data>({ query: { data, error, refetch }, children }: LoadedProps<Data>): ReactNode {
  return (
    <>
      <Problem error={error} onRetry={refetch && (() => void refetch())} />
      {data === undefined ? !error && <Loading /> : children(data)}
    </>
  );
}
