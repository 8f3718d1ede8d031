import { type QueryKey, useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useId } from 'react';
import { ClientError } from '@app/client';
import type { Memory } from '@app/protocol';
import { useAccount } from './auth/account.js';
import { useLanguage } from './language.js';
import { PagedRows } from './paged.js';
import { Empty, Problem } from './states.js';
import { Exact } from './text/exact.js';
import { Time } from './time.js';

interface RowProps {
  memory: Memory;
  listKey: QueryKey;
  children: ReactNode;
}

function MemoryRow({ memory: { id, text, createdAt }, listKey, children }: RowProps): ReactNode {
  const { client } = useAccount();
  const queries = useQueryClient();
  const { t } = useLanguage();
  const textId = useId();
  const remove = useMutation({
    mutationFn: () =>
      client.memories.remove(id).catch((error: unknown) => {
        // The agent, or someone in another tab, was quicker.
        if (!(error instanceof ClientError && error.code === 'not_found')) throw error;
      }),
    onSuccess: () => queries.invalidateQueries({ queryKey: listKey }),
  });
  return (
    <div className="record">
      <div>
        <p id={textId}>
          <Exact text={text} />
        </p>
        <p className="quiet">
          <Time at={createdAt} /> · {children}
        </p>
        <Problem error={remove.error} />
      </div>
      <button className="danger" aria-describedby={textId} disabled={remove.isPending} onClick={() => remove.mutate()}>
        {t('memories.delete')}
      </button>
    </div>
  );
}

interface Props {
  /** Lists those of this session's owner. Without it, the user's own. */
  sessionId?: string;
  title: string;
  about: string;
  sourceOf: (source: Memory['source']) => ReactNode;
}

export function Memories({ sessionId, title, about, sourceOf }: Props): ReactNode {
  const { client } = useAccount();
  const { t } = useLanguage();
  // Under its session's key, the list is read again with each event.
  const listKey = sessionId ? ['sessions', sessionId, 'memories'] : ['memories'];
  return (
    <section className="memories" aria-label={title}>
      <h2>{title}</h2>
      <p className="quiet">{about}</p>
      <PagedRows
        queryKey={listKey}
        read={(page) => client.memories.list({ ...page, sessionId })}
        empty={<Empty title={t('memories.empty')} />}
      >
        {(memory) => (
          <MemoryRow memory={memory} listKey={listKey}>
            {sourceOf(memory.source)}
          </MemoryRow>
        )}
      </PagedRows>
    </section>
  );
}
