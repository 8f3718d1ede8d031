import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Memories } from '../../shared/memories.js';
import { Badge } from '../parts/badge.js';

export function SessionMemories({ sessionId, onLeave }: { sessionId: string; onLeave: () => void }): ReactNode {
  return (
    <Memories
      sessionId={sessionId}
      title="What agents remember about this customer"
      about="These come from all their sessions. A deleted memory stays in the transcripts that hold it."
      sourceOf={(source) => (
        <>
          <Link href={`/sessions/${source.sessionId}?call=${encodeURIComponent(source.callId)}`} onClick={onLeave}>
            Kept by {source.agent} in {source.sessionId === sessionId ? 'this' : 'another'} session
          </Link>{' '}
          {source.untrusted && <Badge label={['After reading an untrusted tool', 'warn']} />}
        </>
      )}
    />
  );
}
