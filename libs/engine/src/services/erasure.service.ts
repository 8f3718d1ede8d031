import { type Erasure, type ErasureQuery, nameSchema, Refusal, type User } from '@app/protocol';
import { requireRole, soleIssuerOf } from '../base/access.js';
import type { Runtime } from '../runtime/runtime.js';

export class ErasureService {
  constructor(private readonly runtime: Runtime) {}

  /** Erases a user's sessions and all that is in them. What the user decided in others' sessions stays on record. */
  async eraseUser(user: User, id: string, { issuer }: ErasureQuery): Promise<Erasure> {
    requireRole(user, 'admin');
    if (!nameSchema.safeParse(id).success) throw new Refusal('not_found', 'There is no such user.');
    const { store } = this.runtime;
    const result = await store.eraser.eraseUser({ id, issuer: issuer ?? (await soleIssuerOf(store, id)) });
    if ('busySession' in result) {
      const fix = 'Have it cancelled or released, any unknown outcome decided, and any deferred call ended.';
      throw new Refusal('conflict', `Nothing was erased, because ${result.busySession} is not idle. ${fix}`);
    }
    this.runtime.log.info({ by: user.id, sessions: result.erased }, "A user's data was erased.");
    return { sessions: result.erased };
  }
}
