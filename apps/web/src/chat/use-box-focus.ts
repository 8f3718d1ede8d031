import { type RefObject, useEffect, useRef } from 'react';
import { host } from './host.js';

/** Gives the box the focus when the widget opens, and when the customer goes to another conversation. */
export function useBoxFocus(sessionId: string | null, isVisible: boolean): RefObject<HTMLTextAreaElement | null> {
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    // On a touch screen the keyboard would cover the conversation. A frame must not take the focus from its host.
    if (isVisible && matchMedia('(pointer: fine)').matches && (!host || document.hasFocus())) box.current?.focus();
  }, [sessionId, isVisible]);

  const isOpen = host?.view?.isOpen === true;
  useEffect(() => {
    if (!isOpen) return undefined;
    const focus = (): void => box.current?.focus();
    // The host gives the frame the focus, which may come before or after its word that it has opened.
    if (document.hasFocus()) focus();
    else addEventListener('focus', focus, { once: true });
    return () => removeEventListener('focus', focus);
  }, [isOpen]);
  return box;
}
