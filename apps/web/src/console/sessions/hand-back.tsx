import { useQuery } from '@tanstack/react-query';
import { Undo2 } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Release, Session } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Problem } from '../../shared/states.js';
import { Exact } from '../../shared/text/exact.js';
import { wordsOf } from './session-words.js';

interface Props {
  session: Session;
  onRelease: (release: Release) => void;
}

export function HandBack({ session: { agent: active, lastMessage }, onRelease }: Props): ReactNode {
  const { sessions } = useAccount().client;
  const [chosen, setChosen] = useState<string>();
  const offer = useRef<HTMLDialogElement>(null);
  const agents = useQuery({ queryKey: ['agents'], queryFn: () => sessions.agents() });
  const names = new Set([active, ...(agents.data?.items.map(({ name }) => name) ?? [])]);
  const agent = chosen ?? active;
  const release = (answer: boolean): void => {
    offer.current?.close();
    onRelease({ agent: chosen, answer });
  };
  // With nothing to ask about, an answer is still wanted for a message that arrives just before the release.
  const handBack = (): void => (lastMessage?.unanswered ? offer.current?.showModal() : release(true));

  return (
    <>
      <select aria-label="Agent to hand back to" value={agent} onChange={({ target }) => setChosen(target.value)}>
        {[...names].map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <button onClick={handBack}>
        <Undo2 /> Hand back
      </button>
      <Problem error={agents.error} />
      <dialog ref={offer} className="panel offer" aria-label="The customer’s last message has no answer">
        <div className="stack">
          <h2>The customer’s last message has no answer</h2>
          {lastMessage && (
            <p className="callout">
              <Exact text={wordsOf(lastMessage)} />
            </p>
          )}
          <p className="quiet">{agent} can answer it now, or stay silent until the customer writes again.</p>
          <div className="row">
            <button className="primary" onClick={() => release(true)}>
              Have {agent} answer it
            </button>
            <button onClick={() => release(false)}>Hand back without an answer</button>
            <button className="plain" onClick={() => offer.current?.close()}>
              Keep the session
            </button>
          </div>
        </div>
      </dialog>
    </>
  );
}
