import type { FieldError, RefusalCode } from '@app/protocol';

/** `network`: no reply came, so the request may or may not have been stored. `closed`: the client was closed. */
export type ErrorCode = RefusalCode | 'network' | 'closed';

const PASSING: ErrorCode[] = ['network', 'unavailable', 'internal'];

/** A refusal by the server, or a failure to reach it. Its message can be shown to a person. */
export class ClientError extends Error {
  override readonly name = 'ClientError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** `status` is set when something other than Countersign answered, such as a proxy. */
    readonly details: { field?: string; errors?: FieldError[]; retryAfterSeconds?: number; status?: number } = {},
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  /** Whether the same request may well succeed in a moment. */
  get isPassing(): boolean {
    return PASSING.includes(this.code);
  }
}

export function unreachable(cause?: unknown): ClientError {
  return new ClientError('network', 'The server cannot be reached.', {}, { cause });
}
