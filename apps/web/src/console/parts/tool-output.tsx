import type { ReactNode } from 'react';
import { parsedIfJson } from '@app/protocol';
import { Value } from '../../shared/text/value.js';

/** Tools often give JSON as text. */
export function ToolOutput({ output }: { output: unknown }): ReactNode {
  return <Value value={typeof output === 'string' ? parsedIfJson(output) : output} />;
}
