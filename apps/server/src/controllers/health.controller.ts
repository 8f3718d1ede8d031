import { Controller } from '@nestjs/common';
import { z } from 'zod';
import { Engine } from '@app/engine';
import { Refusal } from '@app/protocol';
import { Endpoint } from '../http/endpoint.js';

const reply = z.object({ ok: z.literal(true) });
type Healthy = z.infer<typeof reply>;

export class Readiness {
  isReady = false;
}

@Controller()
export class HealthController {
  constructor(
    private readonly engine: Engine,
    private readonly readiness: Readiness,
  ) {}

  @Endpoint({ route: 'GET /healthz', summary: 'Whether the process lives', who: 'public', reply })
  health(): Healthy {
    return { ok: true };
  }

  @Endpoint({ route: 'GET /readyz', summary: 'Whether this node can serve', who: 'public', reply })
  async ready(): Promise<Healthy> {
    if (!this.readiness.isReady) throw new Refusal('unavailable', 'This node is starting or stopping.');
    await this.engine.store.ping();
    return { ok: true };
  }
}
