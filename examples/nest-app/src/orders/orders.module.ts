import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { SignInModule } from '../sign-in/sign-in.module';
import { Order } from './order.entity';
import { OrdersController } from './orders.controller';
import { OrdersGateway } from './orders.gateway';
import { Orders } from './orders';

@Module({
  imports: [TypeOrmModule.forFeature([Order]), SignInModule],
  controllers: [OrdersController],
  providers: [Orders, OrdersGateway],
  exports: [Orders],
})
export class OrdersModule {}
