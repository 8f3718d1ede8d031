import type { ReactNode } from 'react';
import { Value } from '../../shared/text/value.js';

function structureOf(output: unknown): unknown {
  if (typeof output !== 'string' || !/^\s*[[{]/.test(output)) return output;
  try {
    return JSON.parse(output);
  } catch {
    // A sentence may start with a bracket too.
    return output;
  }
}

/** Tools often give JSON as text. */
export function ToolOutput({ output }: { output: unknown }): ReactNode {
  return <Value value={structureOf(output)} />;
}
