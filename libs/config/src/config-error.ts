/** A mistake in how Countersign was set up. Its message is one line that names the cause and the fix. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';
}

/** Its message has a line for each. */
export class ConfigErrors extends ConfigError {
  constructor(readonly errors: ConfigError[]) {
    const lines = errors.map(({ message }) => `- ${message.replace(/^Fix the config: /, '')}`);
    super([`Fix ${errors.length} mistakes in the config:`, ...lines].join('\n'));
  }
}

export function joinErrors(errors: ConfigError[]): ConfigError | undefined {
  const all = errors.flatMap((error) => (error instanceof ConfigErrors ? error.errors : error));
  const distinct = [...new Map(all.map((error) => [error.message, error])).values()];
  return distinct.length > 1 ? new ConfigErrors(distinct) : distinct[0];
}

/** As `map`, but it goes on past a `ConfigError`, and at the end throws all of them as one. */
export function checkEach<Item, Result>(items: Iterable<Item>, check: (item: Item) => Result): Result[] {
  const errors: ConfigError[] = [];
  const results = [...items].flatMap((item) => {
    try {
      return [check(item)];
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      errors.push(error);
      return [];
    }
  });
  const joined = joinErrors(errors);
  if (joined) throw joined;
  return results;
}

/** Runs every check, and throws all of their `ConfigError`s as one. */
export function checkAll(...checks: (() => unknown)[]): void {
  checkEach(checks, (check) => check());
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
