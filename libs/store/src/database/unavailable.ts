import { errorCode } from './store-error.js';

const SUMMARIES = {
  unreachable: 'The database is not answering.',
  readOnly: 'The database is read-only for now.',
  diskFull: 'The database cannot write to its disk, which may be full.',
};

type Outage = keyof typeof SUMMARIES;

/**
 * The store's one error for an outage, whichever driver met it. The statement may or may not have taken effect, and
 * the same work can succeed later.
 */
export class DatabaseUnavailable extends Error {
  override readonly name = 'DatabaseUnavailable';
  /** Names no host or file, so any caller may be told. */
  readonly summary: string;

  constructor(outage: Outage, cause: unknown) {
    const said = (cause instanceof Error && cause.message) || errorCode(cause);
    super(`${SUMMARIES[outage]} (${said})`, { cause });
    this.summary = SUMMARIES[outage];
  }
}

// SQLSTATE: connection exceptions, too many connections, shut-downs and an idle transaction's time-out. Then Node's.
const LOST_CODES =
  /^(08...|53300|57P0[1-5]|25P03|E(CONN(RESET|ABORTED)|PIPE|TIMEDOUT|(HOST|NET)(UNREACH|DOWN))|ERR_SSL_.*)$/;
// node-postgres gives these no code.
const LOST_MESSAGES = /^Connection terminated|^Client .* is not queryable/;
// Postgres has a code for a full disk, but none for a quota or a limit on a file's size.
const UNWRITTEN_MESSAGES = /^could not (extend|write)\b.* file/;

export const isReadOnly = (error: unknown): boolean => errorCode(error) === '25006';

function outageOf(error: Error): Outage | undefined {
  const code = errorCode(error);
  if (isReadOnly(error)) return 'readOnly';
  if (code === '53100' || UNWRITTEN_MESSAGES.test(error.message)) return 'diskFull';
  return LOST_CODES.test(code ?? '') || LOST_MESSAGES.test(error.message) ? 'unreachable' : undefined;
}

/** Only for the errors of our own statements: the same codes from a builder's code are not our outage. */
export function asOutage(error: unknown): DatabaseUnavailable | undefined {
  if (error instanceof DatabaseUnavailable) return error;
  const outage = error instanceof Error && outageOf(error);
  return outage ? new DatabaseUnavailable(outage, error) : undefined;
}
