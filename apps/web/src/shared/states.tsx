import type { ReactNode } from 'react';

export function Loading(): ReactNode {
  return (
    <p className="state loading" role="status">
      Loading…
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
  if (!error) return null;
  return (
    <div className="callout bad row spread" role="alert">
      <span>{error.message}</span>
      {onRetry && (
        <button type="button" onClick={onRetry}>
          Try again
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
