import { Injectable, type OnModuleInit } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { Order } from './order.entity';

@Injectable()
export class Orders implements OnModuleInit {
  constructor(@InjectRepository(Order) private readonly rows: Repository<Order>) {}

  async onModuleInit(): Promise<void> {
    await this.rows.save({ id: 1001, customerId: 1, item: 'a desk lamp', total: 90 });
  }

  of(customerId: number): Promise<Order[]> {
    return this.rows.findBy({ customerId });
  }

  find(customerId: number, id: number): Promise<Order | null> {
    return this.rows.findOneBy({ customerId, id });
  }

  async refund(customerId: number, id: number): Promise<string> {
    const { affected } = await this.rows.update({ customerId, id, isRefunded: false }, { isRefunded: true });
    return affected
      ? `Order ${id} is refunded.`
      : 'Not refunded: the customer has no such order, or it is refunded already.';
  }
}
