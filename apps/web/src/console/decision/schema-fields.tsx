import { createContext, type ReactNode, use, useId, useState } from 'react';
import { asLabel, type FieldError, isObject, type JsonObject } from '@app/protocol';
import { FieldProblem } from '../../shared/field.js';
import { isAbout } from '../parts/form-errors.js';
import { ChoiceInput, type InputProps, JsonInput, NumberInput, TextInput } from './inputs.js';
import { blankOf, type Property, type Shape, shapeFor, shapeOf } from './shape.js';

const ErrorsContext = createContext<FieldError[]>([]);

/** `path` is the value's place, as the server names it. */
type Placed = InputProps & { path: string };

function Properties({ properties, path, value, onChange }: Placed & { properties: Property[] }): ReactNode {
  const object = isObject(value) ? value : {};
  return properties.map(({ key, schema, isRequired }) => {
    const shape = shapeOf(schema);
    const set = (inner: unknown): void => onChange({ ...object, [key]: inner });
    const onRemove = isRequired && !shape.isNullable ? undefined : () => set(isRequired ? null : undefined);
    return (
      <Field
        key={key}
        path={`${path}.${key}`}
        label={asLabel(key)}
        shape={shape}
        value={object[key]}
        onChange={set}
        onRemove={onRemove}
      />
    );
  });
}

function Items({ item, path, value, onChange }: Placed & { item: unknown }): ReactNode {
  const items: unknown[] = Array.isArray(value) ? value : [];
  const shape = shapeOf(item);
  return (
    <>
      {items.map((inner, index) => (
        <Field
          // A removal moves the items after it, whose fields must then start afresh.
          key={`${index}/${items.length}`}
          path={`${path}.${index}`}
          label={`Item ${index + 1}`}
          shape={shape}
          value={inner}
          onChange={(next) => onChange(items.with(index, next))}
          onRemove={() => onChange(items.toSpliced(index, 1))}
        />
      ))}
      <button type="button" className="link" onClick={() => onChange([...items, blankOf(shape)])}>
        Add an item
      </button>
    </>
  );
}

function Input({ shape, path, ...props }: Placed & { shape: Shape }): ReactNode {
  switch (shape.kind) {
    case 'text':
      return <TextInput {...props} />;
    case 'number':
      return <NumberInput shape={shape} {...props} />;
    case 'choice':
      return <ChoiceInput shape={shape} {...props} />;
    case 'json':
      return <JsonInput {...props} />;
    case 'object':
      return <Properties path={path} properties={shape.properties} {...props} />;
    case 'list':
      return <Items path={path} item={shape.item} {...props} />;
  }
}

interface FieldProps extends Placed {
  label: string;
  shape: Shape;
  onRemove?: () => void;
}

function Field({ label, path, shape: described, value, onChange, onRemove }: FieldProps): ReactNode {
  const id = useId();
  const [written] = useState(value);
  const shape = shapeFor(described, written);
  const isGroup = shape.kind === 'object' || shape.kind === 'list';
  const isSet = value !== undefined && (value !== null || shape.kind === 'json');
  const own = use(ErrorsContext).filter((error) => (isGroup && isSet ? error.field === path : isAbout(error, path)));
  const problem = own.map(({ message }) => message).join(' ');
  const problemId = `${id}-problem`;
  return (
    <div className="field" {...(isGroup && { role: 'group', 'aria-label': label })}>
      <div className="row spread">
        {isGroup || !isSet ? label : <label htmlFor={id}>{label}</label>}
        {isSet && onRemove && (
          <button type="button" className="link quiet" onClick={onRemove}>
            Remove
          </button>
        )}
      </div>
      {shape.description && <span className="quiet">{shape.description}</span>}
      {isSet ? (
        <div className={isGroup ? 'nested stack' : 'stack'}>
          <Input id={id} problemId={problem && problemId} path={path} shape={shape} value={value} onChange={onChange} />
        </div>
      ) : (
        <button type="button" className="link quiet" onClick={() => onChange(blankOf(shape))}>
          Not set. Give it a value
        </button>
      )}
      <FieldProblem id={problemId} message={problem} />
    </div>
  );
}

interface Props {
  errors: FieldError[];
  schema: JsonObject;
  value: JsonObject;
  onChange: (value: JsonObject) => void;
}

/** A form made from a tool's JSON Schema. What the reviewer does not touch stays exactly as it was. */
export function ArgumentFields({ schema, errors, value, onChange }: Props): ReactNode {
  const shape = shapeOf(schema);
  const props = {
    shape,
    path: 'arguments',
    value,
    onChange: (next: unknown) => onChange(isObject(next) ? next : value),
  };
  return (
    <ErrorsContext value={errors}>
      {shape.kind === 'object' ? <Input {...props} /> : <Field label="Arguments" {...props} />}
    </ErrorsContext>
  );
}
