import { Controller } from '@nestjs/common';
import { type Health, Refusal } from '@app/protocol';
import { Store } from '@app/store';
import { Readiness } from '../core.module.js';
import { Endpoint } from '../http/endpoint.js';

@Controller()
export class HealthController {
  constructor(
    private readonly store: Store,
    private readonly readiness: Readiness,
  ) {}

  @Endpoint('GET /healthz')
  health(): Health {
    return { ok: true };
  }

  @Endpoint('GET /readyz')
  async ready(): Promise<Health> {
    if (!this.readiness.isReady) throw new Refusal('unavailable', 'This node is starting or stopping.');
    await this.store.ping();
    return { ok: true };
  }
}
