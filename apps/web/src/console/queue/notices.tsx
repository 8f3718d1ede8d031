import { BellOff, BellRing } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useLocation } from 'wouter';
import { type Approval, headlineOf } from '@app/protocol';

const WANTED_KEY = 'countersign.console.notices';

/** Browsers withhold them from pages served over plain HTTP. */
const CAN_NOTIFY = isSecureContext && 'Notification' in window;

const areOn = (): boolean => CAN_NOTIFY && Notification.permission === 'granted' && !!localStorage.getItem(WANTED_KEY);

export function NoticesSwitch(): ReactNode {
  const [state, setState] = useState<'on' | 'off' | 'blocked'>(() => (areOn() ? 'on' : 'off'));
  const turn = async (on: boolean): Promise<void> => {
    localStorage.setItem(WANTED_KEY, on ? 'yes' : '');
    setState(on ? 'on' : 'off');
    if (on && (await Notification.requestPermission()) !== 'granted') setState('blocked');
  };
  if (!CAN_NOTIFY) return null;
  return (
    <>
      <label className="button plain icon notices" title="Desktop notices">
        <input
          type="checkbox"
          aria-label="Desktop notices"
          checked={state === 'on'}
          onChange={({ target }) => void turn(target.checked)}
        />
        {state === 'on' ? <BellRing /> : <BellOff />}
      </label>
      {state === 'blocked' && (
        <p className="quiet whole" role="status">
          This browser blocks desktop notices.
        </p>
      )}
    </>
  );
}

/** Announces each card that joins these while the console is not being looked at. */
export function useNotices(cards: Approval[] | undefined): void {
  const [, navigate] = useLocation();
  const known = useRef<Set<string>>(undefined);
  const [shown] = useState(() => new Set<Notification>());
  // They name cards, which whoever signs in next must not read.
  useEffect(() => () => shown.forEach((notice) => notice.close()), [shown]);
  useEffect(() => {
    if (!cards) return;
    const before = known.current;
    known.current = new Set(cards.map(({ id }) => id));
    if (!before || document.hasFocus() || !areOn()) return;
    // After a time offline there may be hundreds.
    for (const card of cards.filter(({ id }) => !before.has(id)).slice(0, 3)) {
      const notice = new Notification('A card needs a decision', { body: headlineOf(card), tag: card.id });
      shown.add(notice);
      notice.addEventListener('close', () => shown.delete(notice));
      notice.addEventListener('click', () => {
        focus();
        navigate(`/cards/${card.id}`);
      });
    }
  }, [cards, navigate, shown]);
}
