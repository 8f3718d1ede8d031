import { Controller, Param } from '@nestjs/common';
import { Engine } from '@app/engine';
import {
  type Delivery,
  type DeliveryQuery,
  deliveryQuerySchema,
  deliverySchema,
  type Page,
  pageSchema,
  type User,
} from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint, Input } from '../http/endpoint.js';

const who = 'operators';

@Controller()
export class DeliveriesController {
  constructor(private readonly engine: Engine) {}

  @Endpoint({
    route: 'GET /v1/deliveries',
    summary: 'List webhook deliveries, newest first',
    who,
    query: deliveryQuerySchema,
    reply: pageSchema(deliverySchema),
  })
  list(@Caller() user: User, @Input() query: DeliveryQuery): Promise<Page<Delivery>> {
    return this.engine.deliveries.list(user, query);
  }

  @Endpoint({
    route: 'POST /v1/deliveries/:id/resend',
    summary: 'Send a delivery again',
    who,
    status: 202,
    reply: deliverySchema,
  })
  resend(@Caller() user: User, @Param('id') id: string): Promise<Delivery> {
    return this.engine.deliveries.resend(user, id);
  }
}
