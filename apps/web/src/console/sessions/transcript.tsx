import { type ReactNode, useEffect, useRef } from 'react';
import type { Entry } from '@app/client';
import { Activity } from '../../shared/activity.js';
import { Empty, Loaded } from '../../shared/states.js';
import type { Followed } from '../../shared/use-conversation.js';
import { TranscriptLine } from './transcript-line.js';

/** The event to bring into view. A new object brings it into view again. */
export interface Spotlight {
  seq: number;
}

interface Props {
  conversation: Followed;
  spotlight?: Spotlight;
  cardId?: string;
  footerOf?: (entry: Entry) => ReactNode;
}

const holds = (entry: Entry, { seq }: Spotlight): boolean =>
  entry.seq === seq || (entry.kind === 'call' && entry.ending?.seq === seq);

/** A session as staff see it, with its tool calls. */
export function Transcript({ conversation, spotlight, cardId, footerOf }: Props): ReactNode {
  const lit = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (spotlight) lit.current?.scrollIntoView({ block: 'nearest' });
  }, [spotlight]);
  return (
    <div className="scroller" tabIndex={0}>
      <div className="transcript staff-side" role="log" aria-label="Transcript">
        <Loaded query={conversation}>
          {(data) => (
            <>
              {data.entries.length === 0 && <Empty title="Nothing has been said yet" />}
              {data.entries.map((entry) => {
                const isLit = spotlight !== undefined && holds(entry, spotlight);
                return (
                  <div key={entry.seq} className="line" aria-current={isLit} ref={isLit ? lit : undefined}>
                    <TranscriptLine entry={entry} isLit={isLit} cardId={cardId} />
                    {footerOf?.(entry)}
                  </div>
                );
              })}
              <Activity conversation={data} />
            </>
          )}
        </Loaded>
      </div>
    </div>
  );
}
