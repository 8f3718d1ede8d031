import { Keyboard } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useIsAstray } from './typing.js';
import { useKey } from './use-key.js';

const KEYS = {
  '1 – 7': 'Go to a section',
  'J, K': 'Open the next or the previous item',
  '/': 'Search the list',
  'A, Ctrl + Enter': 'Approve: A goes to the button, Ctrl + Enter presses it',
  'E, P, R': 'Edit, respond in the tool’s place, reject',
  'D, F, T': 'Unknown outcome: done, failed, run it again',
  C: 'Claim the card, or give the claim up',
  'Ctrl + Enter': 'Send the decision’s form',
  Esc: 'Leave the form or the search, and turn the shortcuts on again',
  '?': 'Show these keys',
};

export function KeyHelp(): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const show = (): void => dialog.current?.showModal();
  const isAstray = useIsAstray();
  useKey('?', show);
  return (
    <>
      <button
        className="plain icon keys-button"
        aria-label="Shortcuts"
        title="Shortcuts"
        aria-keyshortcuts="?"
        onClick={show}
      >
        <Keyboard />
      </button>
      <div className="keys-off" aria-live="polite">
        {isAstray && <p className="callout warn">Shortcuts are off while you type. Press Esc to turn them on.</p>}
      </div>
      <dialog ref={dialog} className="panel" aria-label="Shortcuts">
        <form method="dialog" className="stack">
          <h2>Shortcuts</h2>
          <dl className="pairs">
            {Object.entries(KEYS).map(([keys, effect]) => (
              <div key={keys}>
                <dt>
                  <kbd>{keys}</kbd>
                </dt>
                <dd>{effect}</dd>
              </div>
            ))}
          </dl>
          <button>Close</button>
        </form>
      </dialog>
    </>
  );
}
