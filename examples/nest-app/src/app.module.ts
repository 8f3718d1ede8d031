import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
// #region mount
import { CountersignModule } from 'countersign/nest';
// #endregion
import { assistantConfig } from './assistant.config';
import { Orders } from './orders/orders';
import { OrdersModule } from './orders/orders.module';
import { SignInModule } from './sign-in/sign-in.module';
import { SignIns } from './sign-in/sign-ins';

@Module({
  imports: [
    TypeOrmModule.forRoot({ type: 'sqljs', autoLoadEntities: true, synchronize: true }),
    SignInModule,
    OrdersModule,
    // #region mount
    CountersignModule.forRootAsync({
      path: '/assistant',
      imports: [OrdersModule, SignInModule],
      inject: [Orders, SignIns],
      useFactory: assistantConfig,
    }),
    // #endregion
  ],
})
export class AppModule {}
