/** The database cannot be used as it is set up. The message is one line that names the cause and the fix. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function noRoomIn(directory: string, cause?: unknown): StoreError {
  return new StoreError(`The disk that holds ${directory} is full. Make room on it: the data is intact.`, { cause });
}
