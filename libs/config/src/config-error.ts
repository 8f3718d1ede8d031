/** A mistake in how Countersign was set up. Its message is one line that names the cause and the fix. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';
}

/** Never throws, whatever was thrown. An object's other fields are left out, since they can hold secrets. */
export function messageOf(error: unknown): string {
  try {
    if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join('; ');
    return String(typeof error === 'object' && error !== null && 'message' in error ? error.message : error);
  } catch {
    return 'a value that cannot be shown as text';
  }
}
