import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Approval, type EarlierCall, OUTCOMES } from '@app/protocol';
import { Loaded } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { ToolOutput } from '../parts/tool-output.js';
import { Changes } from '../parts/changes.js';
import { changesBetween } from '../parts/leaves.js';
import { useCard } from './use-card.js';

function UnknownOutcome({ card: { tool, callId, evidence } }: { card: Approval }): ReactNode {
  return (
    <div className="callout warn stack tight">
      <strong>This call started, and nobody knows whether it took effect.</strong>
      <p>
        Look for its effect in the system behind <code>{tool}</code>, by the arguments below or by the call’s id,{' '}
        <code>{callId}</code>. If it is there, mark it as done. If not, run it again or mark it as failed.
      </p>
      {evidence && (
        <>
          <strong>
            The tool {evidence.returned ? 'returned after all' : 'threw an error'} <Time at={evidence.at} />:
          </strong>
          <ToolOutput output={evidence.output} />
        </>
      )}
    </div>
  );
}

function Replaced({ card, oldId }: { card: Approval; oldId: string }): ReactNode {
  return (
    <div className="callout warn stack tight">
      <strong>
        This replaces <Link href={`/cards/${oldId}`}>an earlier card</Link>, which went out of date.
      </strong>
      <Loaded query={useCard(oldId)}>
        {(old) => (
          <>
            <Changes changes={changesBetween(old.arguments, card.arguments)} />
            <Changes changes={changesBetween(old.preview?.facts, card.preview?.facts)} />
          </>
        )}
      </Loaded>
    </div>
  );
}

function Earlier({ calls }: { calls: EarlierCall[] }): ReactNode {
  return (
    <div className="callout warn stack tight">
      <strong>The same call came up earlier in this conversation.</strong>
      {calls.map(({ callId, outcome, at }) => (
        <p key={callId}>
          {outcome ? OUTCOMES[outcome][0] : 'Still open'} · <Time at={at} />
        </p>
      ))}
    </div>
  );
}

/** What a reviewer must know before reading the rest. */
export function Warnings({ card }: { card: Approval }): ReactNode {
  const { kind, status, evidence, replaces, earlier = [] } = card;
  return (
    <>
      {kind === 'unknown_outcome' && (status === 'pending' || evidence) && <UnknownOutcome card={card} />}
      {kind === 'sample' && (
        <p className="callout info">This call was not held up. Your verdict is recorded, and undoes nothing.</p>
      )}
      {replaces && <Replaced card={card} oldId={replaces} />}
      {earlier.length > 0 && <Earlier calls={earlier} />}
    </>
  );
}
