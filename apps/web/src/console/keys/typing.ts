import { useSyncExternalStore } from 'react';

/**
 * `typing` begins when a field takes the focus, and `astray` when a character reaches neither a field nor a shortcut.
 * Shortcuts are off in both, and no character, space or Enter turns them on again. So the rest of a sentence does
 * nothing, wherever the focus has gone.
 */
type Mode = 'shortcuts' | 'typing' | 'astray';

const FIELDS = 'textarea, select, input:not([type=checkbox])';

let mode: Mode = 'shortcuts';
const changes = new EventTarget();

function enter(next: Mode): void {
  mode = next;
  changes.dispatchEvent(new Event('change'));
}

const isIn = ({ target }: Event, selector: string): boolean => target instanceof Element && !!target.closest(selector);

export const isTyping = (): boolean => mode !== 'shortcuts';

export const endTyping = (): void => enter('shortcuts');

/** The one keystroke that sends a decision. No text contains it. */
export function isSendKey({ key, ctrlKey, metaKey, repeat, isComposing }: KeyboardEvent): boolean {
  return key === 'Enter' && (ctrlKey || metaKey) && !repeat && !isComposing;
}

/** It hears a key last, once any shortcut has taken it. */
function onKeyDown(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey, isComposing, defaultPrevented } = event;
  if (isComposing) return;
  if (key === 'Escape' || key === 'Tab' || (isSendKey(event) && isIn(event, FIELDS))) endTyping();
  else if (/^\S$/u.test(key) && !ctrlKey && !metaKey && !defaultPrevented)
    enter(isIn(event, FIELDS) ? 'typing' : 'astray');
}

function subscribe(listener: () => void): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  changes.addEventListener('change', listener, { signal });
  addEventListener('keydown', onKeyDown, { signal });
  addEventListener('focusin', (event) => isIn(event, FIELDS) && enter('typing'), { signal });
  // Not just any click, since a palm on the touchpad is how a field most often loses the focus.
  addEventListener('click', (event) => event.detail > 0 && isIn(event, 'a, button') && endTyping(), {
    signal,
    capture: true,
  });
  return () => {
    listening.abort();
    endTyping();
  };
}

/** Watches the keyboard for as long as its caller is mounted. True while what is typed goes nowhere. */
export function useIsAstray(): boolean {
  return useSyncExternalStore(subscribe, () => mode === 'astray');
}
