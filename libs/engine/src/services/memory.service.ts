import { mapPage, type Memory, type MemoryQuery, memorySchema, type Page, Refusal, type User } from '@app/protocol';
import type { Owner } from '@app/store';
import { isOperator, owns, requireRole, requireView, soleIssuerOf } from '../base/access.js';
import type { Runtime } from '../runtime/runtime.js';

/** What is remembered about a user, for that user and for operators. */
export class MemoryService {
  constructor(private readonly runtime: Runtime) {}

  async list(user: User, query: MemoryQuery): Promise<Page<Memory>> {
    const owner = await this.ownerIn(query, user);
    if (!owns(user, owner)) requireRole(user, 'operator');
    return mapPage(await this.runtime.store.memories.list(owner, query), (row) => memorySchema.parse(row));
  }

  async remove(user: User, id: string): Promise<void> {
    const { memories } = this.runtime.store;
    const memory = await memories.find(id);
    const mayRemove = memory && (owns(user, memory) || isOperator(user));
    if (!mayRemove || !(await memories.remove(memory, id))) throw new Refusal('not_found', 'There is no such memory.');
  }

  private async ownerIn({ sessionId, userId, issuer }: MemoryQuery, user: User): Promise<Owner> {
    const { store } = this.runtime;
    if (sessionId) return requireView(user, await store.sessions.find(sessionId))[0];
    if (!userId) return { userId: user.id, issuer: user.issuer };
    requireRole(user, 'operator');
    return { userId, issuer: issuer ?? (await soleIssuerOf(store, userId)) };
  }
}
