import { useHotkeys } from 'react-hotkeys-hook';
import { isTyping } from './typing.js';

const isBehindDialog = (): boolean => document.querySelector('dialog[open]') !== null;

/** A key that works unless someone is typing. It is the character that counts, whatever the keyboard's layout. */
export function useKey(keys: string | string[], action: (key: string) => void): void {
  useHotkeys(keys, ({ key }) => action(key.toLowerCase()), {
    useKey: true,
    preventDefault: true,
    ignoreModifiers: true,
    ignoreEventWhen: ({ ctrlKey, metaKey, altKey }) => ctrlKey || metaKey || altKey || isTyping() || isBehindDialog(),
  });
}
