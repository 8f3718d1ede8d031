import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Test } from '@nestjs/testing';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Client } from 'countersign/client';
import { CountersignModule, CountersignService } from 'countersign/nest';
import { scriptedModel } from 'countersign/testing';
import { assistantConfig } from '../src/assistant.config';
import { Orders } from '../src/orders/orders';
import { OrdersModule } from '../src/orders/orders.module';
import { SignInModule } from '../src/sign-in/sign-in.module';
import { SignIns } from '../src/sign-in/sign-ins';

it('refunds an order only once a reviewer has approved', async () => {
  const dataDir = mkdtempSync(join(tmpdir(), 'shop-'));
  const model = scriptedModel([{ calls: [{ tool: 'refund', arguments: { order: 1001 } }] }, 'That is refunded.']);
  const assistant = CountersignModule.forRootAsync({
    dataDir,
    imports: [OrdersModule, SignInModule],
    inject: [Orders, SignIns],
    useFactory(orders: Orders, signIns: SignIns) {
      const config = assistantConfig(orders, signIns);
      Object.assign(config.agent, { model });
      return config;
    },
  });
  const database = TypeOrmModule.forRoot({ type: 'sqljs', autoLoadEntities: true, synchronize: true });
  const app = (await Test.createTestingModule({ imports: [database, assistant] }).compile()).createNestApplication();
  await app.listen(0, '127.0.0.1');
  try {
    const [countersign, orders] = [app.get(CountersignService), app.get(Orders)];
    const next = (type: 'run.waiting' | 'run.completed') => new Promise((resolve) => countersign.on(type, resolve));

    const session = await countersign.startSession({ id: 1 });
    await Promise.all([next('run.waiting'), countersign.send(session.id, { text: 'Refund order 1001.' })]);
    const [{ id, digest = '' }] = (await countersign.listApprovals({ status: 'pending' })).items;
    expect(await orders.find(1, 1001)).toMatchObject({ isRefunded: false });

    const token = await countersign.signToken({ id: 'reviewer', roles: ['reviewer'] });
    const reviewer = new Client({ url: `${await app.getUrl()}/assistant`, token });
    await Promise.all([next('run.completed'), reviewer.approvals.decide(id, { decision: 'approve', digest })]);
    expect(await orders.find(1, 1001)).toMatchObject({ isRefunded: true });
  } finally {
    await app.close();
    rmSync(dataDir, { recursive: true });
  }
}, 120_000);
