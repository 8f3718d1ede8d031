import { type OnGatewayConnection, type OnGatewayInit, WebSocketGateway } from '@nestjs/websockets';
import { CountersignService } from 'countersign/nest';
import type { Server, Socket } from 'socket.io';
import { SignIns } from '../sign-in/sign-ins';

/** Tells the shop's own pages when the assistant has refunded an order. */
@WebSocketGateway()
export class OrdersGateway implements OnGatewayInit<Server>, OnGatewayConnection<Socket> {
  constructor(
    private readonly signIns: SignIns,
    private readonly countersign: CountersignService,
  ) {}

  afterInit(server: Server): void {
    this.countersign.on('tool.finished', async ({ sessionId, data }) => {
      if (data.tool !== 'refund') return;
      const { userId } = await this.countersign.getSession(sessionId);
      server.to(`customer ${userId}`).emit('orders changed');
    });
  }

  async handleConnection(socket: Socket): Promise<void> {
    const customer = this.signIns.customerOf(socket.handshake.headers.cookie);
    if (customer) await socket.join(`customer ${customer.id}`);
    else socket.disconnect();
  }
}
