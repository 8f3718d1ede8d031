import { destination, type DestinationStream, pino, stdSerializers } from 'pino';
import { messageOf } from '@app/config';
import type { Log } from '@app/engine';

/** An error's other fields can hold a query's values or a request's headers. */
function serializeError(error: unknown): unknown {
  try {
    if (!(error instanceof Error)) return messageOf(error);
    const { type, message, stack, code } = stdSerializers.err(error);
    return { type, message, stack, code };
  } catch {
    // The serializer marks the error, which fails for one that is frozen, and reads fields that may throw.
    return messageOf(error);
  }
}

/** JSON lines, on standard error unless they are to go elsewhere. */
export function createLog(to: DestinationStream = destination({ fd: 2, sync: true })): Log {
  const options = { base: undefined, timestamp: pino.stdTimeFunctions.isoTime, serializers: { err: serializeError } };
  return pino({ ...options, formatters: { level: (label) => ({ level: label }) } }, to);
}
