import type { Session } from '@app/protocol';
import type { Connection } from './connection.js';
import { keepInSync } from './keep-in-sync.js';

export interface SessionsListener {
  /** A session that was just made or has changed. */
  onSession: (session: Session) => void;
  /** The feed has started, or started again. Changes before this were missed, so read your list afresh. */
  onStart?: () => void;
  onError: (error: Error) => void;
}

/** Every session of the server, as it changes. For operators. Returns the function that stops listening. */
export function watchSessions(connection: Connection, { onSession, onStart, onError }: SessionsListener): () => void {
  let isStopped = false;
  const run = async (): Promise<void> => {
    await connection.ask('sessions:subscribe', {});
    if (!isStopped) onStart?.();
  };
  connection.socket.on('session', onSession);
  const stopSync = keepInSync(connection, { run, onError });
  return () => {
    isStopped = true;
    stopSync();
    connection.socket.off('session', onSession);
  };
}
