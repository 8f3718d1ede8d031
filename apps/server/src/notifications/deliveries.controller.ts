import { Controller, Param } from '@nestjs/common';
import { DeliveryService } from '@app/notifications';
import type { Delivery, DeliveryQuery, Failing, Page, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class DeliveriesController {
  constructor(private readonly deliveries: DeliveryService) {}

  @Endpoint('GET /v1/deliveries')
  list(@Caller() user: User, @Input() query: DeliveryQuery): Promise<Page<Delivery>> {
    return this.deliveries.list(user, query);
  }

  @Endpoint('GET /v1/deliveries/failing')
  failing(@Caller() user: User): Promise<Page<Failing>> {
    return this.deliveries.failing(user);
  }

  @Endpoint('POST /v1/deliveries/:id/resend')
  resend(@Caller() user: User, @Param('id') id: string): Promise<Delivery> {
    return this.deliveries.resend(user, id);
  }
}
