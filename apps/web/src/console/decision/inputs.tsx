import { type ChangeEvent, type ReactNode, useState } from 'react';
import type { Shape } from './shape.js';

export interface InputProps {
  id?: string;
  value: unknown;
  onChange: (value: unknown) => void;
}

type Of<Kind> = { shape: Extract<Shape, { kind: Kind }> };

export function TextInput({ id, value, onChange }: InputProps): ReactNode {
  return (
    <textarea id={id} dir="auto" rows={1} value={String(value)} onChange={({ target }) => onChange(target.value)} />
  );
}

/** While the box holds no number the value is an empty string, and the form cannot be sent. */
export function NumberInput({ id, shape, value, onChange }: InputProps & Of<'number'>): ReactNode {
  return (
    <input
      id={id}
      type="number"
      required
      step={shape.isWhole ? 1 : 'any'}
      min={shape.min}
      max={shape.max}
      value={typeof value === 'number' ? value : ''}
      onChange={({ target }) => onChange(target.value === '' ? '' : target.valueAsNumber)}
    />
  );
}

function optionLabel(option: unknown): string {
  if (typeof option === 'boolean') return option ? 'Yes' : 'No';
  return typeof option === 'string' ? option : JSON.stringify(option);
}

export function ChoiceInput({ id, shape: { options }, value, onChange }: InputProps & Of<'choice'>): ReactNode {
  const chosen = options.findIndex((option) => JSON.stringify(option) === JSON.stringify(value));
  return (
    <select id={id} value={chosen} onChange={({ target }) => onChange(options[Number(target.value)])}>
      {chosen < 0 && <option value={-1}>{optionLabel(value)}</option>}
      {options.map((option, index) => (
        <option key={index} value={index}>
          {optionLabel(option)}
        </option>
      ))}
    </select>
  );
}

/** For a value whose schema no other field can stand for. */
export function JsonInput({ id, value, onChange }: InputProps): ReactNode {
  const [text, setText] = useState(() => JSON.stringify(value, null, 2));
  const read = ({ target }: ChangeEvent<HTMLTextAreaElement>): void => {
    setText(target.value);
    try {
      onChange(JSON.parse(target.value));
      target.setCustomValidity('');
    } catch (error) {
      target.setCustomValidity(`This must be JSON. ${String(error)}`);
    }
  };
  return <textarea id={id} className="json" spellCheck={false} value={text} onChange={read} />;
}
