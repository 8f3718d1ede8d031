import { Search } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { endTyping } from '../keys/typing.js';
import { useKey } from '../keys/use-key.js';

interface Props {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function SearchBox({ label, value, onChange }: Props): ReactNode {
  const box = useRef<HTMLInputElement>(null);
  useKey('/', () => box.current?.focus());
  return (
    <div className="search-box">
      <Search />
      <input
        ref={box}
        type="search"
        dir="auto"
        maxLength={200}
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={label}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={({ key, nativeEvent, currentTarget }) => {
          if ((key !== 'Escape' && key !== 'Enter') || nativeEvent.isComposing) return;
          currentTarget.blur();
          endTyping();
        }}
      />
    </div>
  );
}
