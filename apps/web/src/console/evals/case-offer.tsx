import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Entry } from '@app/client';
import { allPages } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Problem } from '../../shared/states.js';
import { MakeCase } from './make-case.js';

/** The event that may mark this entry as a mistake. */
function verdictOn(entry: Entry): number | undefined {
  if (entry.kind === 'failure') return entry.seq;
  if (entry.kind === 'card') return entry.resolvedSeq;
  return entry.kind === 'message' && entry.feedback?.rating === 'down' ? entry.ratedSeq : undefined;
}

/** Only the server knows which of a session's verdicts give a case. All the offers of a page share one request. */
function Offer({ sessionId, seq }: { sessionId: string; seq: number }): ReactNode {
  const { client } = useAccount();
  const { data, error, refetch } = useQuery({
    queryKey: ['sessions', sessionId, 'case-sources'],
    queryFn: async () => {
      const ids = new Map<number, string>();
      for await (const source of allPages((cursor) => client.evals.sources({ sessionId, cursor })))
        ids.set(source.seq, source.id);
      return ids;
    },
  });
  const sourceId = data?.get(seq);
  if (!sourceId) return <Problem error={error} onRetry={() => void refetch()} />;
  return (
    <div className="row offer">
      <MakeCase sourceId={sourceId} />
    </div>
  );
}

/** For operators. Shows nothing unless the entry is a rejection, an edit, a thumbs-down or a failed run. */
export function CaseOffer({ sessionId, entry }: { sessionId: string; entry: Entry }): ReactNode {
  const seq = verdictOn(entry);
  return seq !== undefined && <Offer sessionId={sessionId} seq={seq} />;
}
