import type { Socket } from 'socket.io';

/**
 * Makes the packets that are ready together leave in one write, at the end of the present tick and in their order.
 * engine.io writes each at once, which is a system call for each, and has no setting for it.
 */
export function sendTogether(conn: Socket['conn']): void {
  const flush: () => void = Reflect.get(conn, 'flush').bind(conn);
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
    flush(): void {
      if (isDue || Reflect.get(conn, 'writeBuffer').length === 0) return;
      isDue = true;
      process.nextTick(send);
    },
  });
}
