import { Controller, Param } from '@nestjs/common';
import { DeliveryService } from '@app/notifications';
import type { Delivery, DeliveryQuery, Page, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

@Controller()
export class DeliveriesController {
  constructor(private readonly deliveries: DeliveryService) {}

  @Endpoint('GET /v1/deliveries')
  list(@Caller() user: User, @Input() query: DeliveryQuery): Promise<Page<Delivery>> {
    return this.deliveries.list(user, query);
  }

  @Endpoint('POST /v1/deliveries/:id/resend')
  resend(@Caller() user: User, @Param('id') id: string): Promise<Delivery> {
    return this.deliveries.resend(user, id);
  }
}
