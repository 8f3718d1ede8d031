import { errorCode } from './store-error.js';

/** The connection failed, so the statement may or may not have taken effect. The same work can succeed later. */
export class DatabaseUnavailable extends Error {
  override readonly name = 'DatabaseUnavailable';
}

// SQLSTATE: connection exceptions, too many connections, shut-downs and an idle transaction's time-out. Then Node's.
const CODES = /^(08...|53300|57P0[1-5]|25P03|E(CONNREFUSED|CONNRESET|PIPE|TIMEDOUT|HOSTUNREACH|NOTFOUND|AI_AGAIN))$/;
// node-postgres gives these no code.
const MESSAGES = /Connection terminated|timeout exceeded when trying to connect|connection error and is not queryable/;

export function isConnectionError(error: unknown): error is Error {
  if (error instanceof DatabaseUnavailable) return true;
  return error instanceof Error && (CODES.test(errorCode(error) ?? '') || MESSAGES.test(error.message));
}

/** Marks our own connection errors, so that they can be told from those of a builder's code. */
export function rethrowMarked(error: unknown): never {
  if (!isConnectionError(error)) throw error;
  throw new DatabaseUnavailable(error.message || errorCode(error), { cause: error });
}
