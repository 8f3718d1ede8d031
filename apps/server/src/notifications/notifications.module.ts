import { Module } from '@nestjs/common';
import { DeliveryService } from '@app/notifications';
import { service } from '../core.module.js';
import { ClicksController } from './clicks.controller.js';
import { DeliveriesController } from './deliveries.controller.js';

@Module({ controllers: [ClicksController, DeliveriesController], providers: [service(DeliveryService)] })
export class NotificationsModule {}
