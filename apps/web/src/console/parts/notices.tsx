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

/** Chrome on Android grants the permission, and then throws: it shows only a service worker's notices. */
function show(title: string, options: NotificationOptions): Notification | undefined {
  try {
    return new Notification(title, options);
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

export interface Notice {
  /** One with a new key is announced. */
  key: string;
  /** It takes the place of an earlier one with this tag, also from another tab. */
  tag: string;
  title: string;
  body: string;
  href: string;
}

export function noticeOfCard(card: Approval): Notice {
  const { id } = card;
  return { key: id, tag: id, title: 'A card needs a decision', body: headlineOf(card), href: `/cards/${id}` };
}

/** Announces each that joins these while the console is not being looked at. */
export function useNotices(notices: Notice[] | undefined): void {
  const [, navigate] = useLocation();
  const known = useRef<Set<string>>(undefined);
  const [shown] = useState(() => new Set<Notification>());
  // They name cards and customers, which whoever signs in next must not read.
  useEffect(() => () => shown.forEach((notice) => notice.close()), [shown]);
  useEffect(() => {
    if (!notices) return;
    const before = known.current;
    known.current = new Set(notices.map(({ key }) => key));
    if (!before || document.hasFocus() || !areOn()) return;
    // After a time offline there may be hundreds.
    for (const { title, body, tag, href } of notices.filter(({ key }) => !before.has(key)).slice(0, 3)) {
      const notice = show(title, { body, tag });
      if (!notice) return;
      shown.add(notice);
      notice.addEventListener('close', () => shown.delete(notice));
      notice.addEventListener('click', () => {
        focus();
        navigate(href);
      });
    }
  }, [notices, navigate, shown]);
}
