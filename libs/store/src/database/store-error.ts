/** The database cannot be used as it is set up. The message is one line that names the cause and the fix. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
