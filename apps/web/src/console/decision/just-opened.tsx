import { createContext, type ReactNode, useEffect, useState } from 'react';

const SETTLING_MS = 1000;

/** True while a click is more likely meant for the card before than for this one. */
export const JustOpened = createContext(false);

/** Around a card, for as long as that card is shown. `byItself` if it took the place of one that was just decided. */
export function Opened({ byItself, children }: { byItself: boolean; children: ReactNode }): ReactNode {
  const [isSettled, setIsSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsSettled(true), SETTLING_MS);
    return () => clearTimeout(timer);
  }, []);
  return <JustOpened value={byItself && !isSettled}>{children}</JustOpened>;
}
