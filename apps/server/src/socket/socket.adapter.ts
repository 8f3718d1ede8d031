import { IoAdapter } from '@nestjs/platform-socket.io';
import type { Server } from 'socket.io';

/** Gives Nest's gateway a socket.io server that we have made, since a worker node needs one and has no gateway. */
export class SocketAdapter extends IoAdapter {
  constructor(private readonly server: Server) {
    super();
  }

  override create(): Server {
    return this.server;
  }

  override async close(): Promise<void> {}
}
