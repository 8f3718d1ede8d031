import type { Socket } from 'socket.io';

/**
 * Makes the packets that are ready together leave in one write, at the end of the present tick and in their order.
 * engine.io writes each at once, which is a system call for each, and has no setting for it.
 */
export function sendTogether(conn: Socket['conn']): void {
  const flush: () => void = Reflect.get(conn, 'flush').bind(conn);
  const close = conn.close.bind(conn);
  // The websocket's own, unless the client began by polling. Corking that one instead does nothing.
  const { socket } = conn.request;
  let isDue = false;
  const send = (): void => {
    isDue = false;
    socket.cork();
    flush();
    socket.uncork();
  };
  Object.assign(conn, {
    // A connection that is closing has no later tick.
    close(discard?: boolean): void {
      flush();
      close(discard);
    },
    flush(): void {
      if (conn.readyState !== 'open') return flush();
      if (isDue || Reflect.get(conn, 'writeBuffer').length === 0) return;
      isDue = true;
      process.nextTick(send);
    },
  });
}
