import { Controller, Get, NotFoundException, Param, ParseIntPipe, Post, Req } from '@nestjs/common';
import { CountersignService } from 'countersign/nest';
import type { SignedInRequest } from '../sign-in/sign-in.guard';
import type { Order } from './order.entity';
import { Orders } from './orders';

@Controller('orders')
export class OrdersController {
  constructor(
    private readonly orders: Orders,
    private readonly countersign: CountersignService,
  ) {}

  @Get()
  list(@Req() { customer }: SignedInRequest): Promise<Order[]> {
    return this.orders.of(customer.id);
  }

  /** For a "Return this" button: it starts the conversation, and gives its address. */
  @Post(':id/return')
  async startReturn(
    @Req() { customer }: SignedInRequest,
    @Param('id', ParseIntPipe) id: number,
  ): Promise<{ chat: string }> {
    if (!(await this.orders.find(customer.id, id))) throw new NotFoundException();
    const session = await this.countersign.startSession(customer, { metadata: { title: `Order ${id}` } });
    await this.countersign.send(session.id, { text: `I would like to return order ${id}.` });
    return { chat: `/assistant/?c=${session.id}` };
  }
}
