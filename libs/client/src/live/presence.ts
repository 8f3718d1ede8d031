import type { Look } from '@app/protocol';
import type { Connection } from './connection.js';
import { keepInSync } from './keep-in-sync.js';

const LOOK_EVERY_MS = 10_000;
/** Long enough to forgive one look that was lost. */
const GONE_AFTER_MS = 25_000;

/** Tells other staff that this card is open here, until the returned function is called. */
export function lookAt(connection: Connection, approvalId: string, onError: (error: Error) => void): () => void {
  const run = async (): Promise<void> => {
    await connection.ask('approval:look', { approvalId });
  };
  return keepInSync(connection, { run, onError, repeatEveryMs: LOOK_EVERY_MS });
}

/** The card that each person looked at last, until they fall silent. Returns the function that stops listening. */
export function watchLooks(connection: Connection, onChange: (looks: Look[]) => void): () => void {
  const people = new Map<string, { look: Look; timer: ReturnType<typeof setTimeout> }>();
  const tell = (): void => onChange([...people.values()].map(({ look }) => look));
  const onLook = (look: Look): void => {
    const key = JSON.stringify([look.by.issuer, look.by.id]);
    const known = people.get(key);
    clearTimeout(known?.timer);
    const timer = setTimeout(() => {
      people.delete(key);
      tell();
    }, GONE_AFTER_MS);
    people.set(key, { look, timer });
    if (known?.look.approvalId !== look.approvalId) tell();
  };
  connection.socket.on('look', onLook);
  return () => {
    connection.socket.off('look', onLook);
    for (const { timer } of people.values()) clearTimeout(timer);
  };
}
