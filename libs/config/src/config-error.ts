/** A mistake in how Countersign was set up. Its message is one line that names the cause and the fix. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';
}

export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join('; ');
  return error instanceof Error ? error.message : String(error);
}
