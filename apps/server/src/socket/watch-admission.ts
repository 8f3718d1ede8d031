import type { Socket } from 'socket.io';
import type { Log } from '@app/engine';
import type { Admission } from '@app/identity';
import { isSamePerson, Refusal } from '@app/protocol';

const MAX_TIMER_MS = 2 ** 31 - 1;

/**
 * Ends a socket when its credential expires, is taken away, or has its roles changed. Closing the transport makes the
 * client reconnect, as whoever it now is. Returns the check, for a request that must not wait for the next one.
 */
export function watchAdmission(socket: Socket, { user, expiresAt, recheck }: Admission, log: Log): () => Promise<void> {
  const end = (): void => {
    socket.conn.close();
  };
  const check = async (): Promise<void> => {
    const current = await recheck?.identify();
    if (current && !isSamePerson(current.user, user))
      throw new Refusal('unauthenticated', 'Someone else has signed in.');
    if (current && current.user.roles.join() !== user.roles.join())
      throw new Refusal('unauthenticated', 'Your roles have changed.');
  };
  const onFailure = (error: unknown): void =>
    error instanceof Refusal ? end() : log.warn({ err: error }, "A socket's credential could not be checked.");
  const expiry = setTimeout(end, Math.min(expiresAt - Date.now(), MAX_TIMER_MS));
  const poll = recheck && setInterval(() => void check().catch(onFailure), recheck.every);
  socket.on('disconnect', () => {
    clearTimeout(expiry);
    clearInterval(poll);
  });
  return check;
}
