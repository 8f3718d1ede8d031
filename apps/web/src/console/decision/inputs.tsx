import { type ChangeEvent, type ReactNode, useState } from 'react';
import { cannotHold, isUnheld, parseExact, parseMarked, roundingIn } from '@app/protocol';
import type { Shape } from './shape.js';

export interface InputProps {
  id?: string;
  /** The element that says what is wrong with the value, if anything is. */
  problemId?: string;
  value: unknown;
  onChange: (value: unknown) => void;
}

type Of<Kind> = { shape: Extract<Shape, { kind: Kind }> };

const flagsOf = (problemId?: string): object =>
  problemId ? { 'aria-invalid': true, 'aria-describedby': problemId } : {};

export function TextInput({ id, problemId, value, onChange }: InputProps): ReactNode {
  return (
    <textarea
      id={id}
      {...flagsOf(problemId)}
      dir="auto"
      rows={1}
      value={String(value)}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

const refusalOf = (message: string): string => `This cannot be sent: ${message}.`;

/** While the box holds no number that can be sent, the value is its text, and the form cannot be sent. */
export function NumberInput({ id, problemId, shape, value, onChange }: InputProps & Of<'number'>): ReactNode {
  const read = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    const isRounded = isUnheld(target.value);
    target.setCustomValidity(isRounded ? refusalOf(cannotHold(target.value)) : '');
    onChange(target.value === '' || isRounded ? target.value : target.valueAsNumber);
  };
  return (
    <input
      id={id}
      {...flagsOf(problemId)}
      type="number"
      required
      step={shape.isWhole ? 1 : 'any'}
      min={shape.min}
      max={shape.max}
      value={typeof value === 'number' || typeof value === 'string' ? value : ''}
      onChange={read}
    />
  );
}

function optionLabel(option: unknown): string {
  if (typeof option === 'boolean') return option ? 'Yes' : 'No';
  return typeof option === 'string' ? option : JSON.stringify(option);
}

export function ChoiceInput({
  id,
  problemId,
  shape: { options },
  value,
  onChange,
}: InputProps & Of<'choice'>): ReactNode {
  const chosen = options.findIndex((option) => JSON.stringify(option) === JSON.stringify(value));
  return (
    <select
      id={id}
      {...flagsOf(problemId)}
      value={chosen}
      onChange={({ target }) => onChange(options[Number(target.value)])}
    >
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
export function JsonInput({ id, problemId, value, onChange }: InputProps): ReactNode {
  const [text, setText] = useState(() => JSON.stringify(value, null, 2));
  const read = ({ target }: ChangeEvent<HTMLTextAreaElement>): void => {
    setText(target.value);
    try {
      const rounding = roundingIn(parseMarked(target.value));
      onChange(parseExact(target.value));
      target.setCustomValidity(rounding ? refusalOf(rounding.message) : '');
    } catch (error) {
      target.setCustomValidity(`This must be JSON. ${String(error)}`);
    }
  };
  return <textarea id={id} {...flagsOf(problemId)} className="json" spellCheck={false} value={text} onChange={read} />;
}
