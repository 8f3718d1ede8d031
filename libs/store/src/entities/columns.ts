import { Column, type ColumnOptions, PrimaryColumn } from 'typeorm';

export const SCHEMA = 'countersign';

export const Id = (): PropertyDecorator => PrimaryColumn('text', { collation: 'C' });
export const Reference = (options?: ColumnOptions): PropertyDecorator => Column('text', { collation: 'C', ...options });
export const Text = (options?: ColumnOptions): PropertyDecorator => Column('text', { ...options });
export const Int = (options?: ColumnOptions): PropertyDecorator => Column('integer', { ...options });
export const Flag = (options?: ColumnOptions): PropertyDecorator => Column('boolean', { ...options });

/** Holds whole numbers exactly up to 2^53, and reads back as a number, which `bigint` does not. */
export const Amount = (): PropertyDecorator => Column('double precision');

/** `json` and not `jsonb`, which reorders keys: a model must get back exactly what it was given before. */
export const Json = (options?: ColumnOptions): PropertyDecorator => Column('json', { ...options });

/** An ISO 8601 string in code. */
export const Time = (options?: ColumnOptions): PropertyDecorator =>
  Column('timestamptz', {
    ...options,
    transformer: {
      to: (value: unknown) => value,
      from: (value: Date | string | null) => (value === null ? null : new Date(value).toISOString()),
    },
  });

export const nullable = Object.freeze({ nullable: true });
