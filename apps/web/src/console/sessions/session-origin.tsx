import { DoorOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Session } from '@app/protocol';
import { Value } from '../../shared/text/value.js';

/** Where a session was opened. A customer can write its input as they please, so it is never shown as a fact. */
export function SessionOrigin({ session: { entry, input } }: { session: Session }): ReactNode {
  const hasInput = Object.keys(input).length > 0;
  if (entry === null && !hasInput) return null;
  return (
    <section className="origin" aria-label="Where it was opened" tabIndex={0}>
      <DoorOpen />
      <div>
        {entry !== null && (
          <p>
            Opened at the entry <code>{entry}</code>
          </p>
        )}
        {hasInput && (
          <>
            <p className="quiet">The client’s claim, which may not be true:</p>
            <Value value={input} />
          </>
        )}
      </div>
    </section>
  );
}
