import { type Hold, type NewHold, type Page, personOf, Refusal, cleanText, type User } from '@app/protocol';
import { requireRole } from '../access.js';
import { namesOf } from '../graph/callable.js';
import type { Runtime } from '../runtime.js';

/** Sends every call of a tool to review, without a deploy. */
export class HoldService {
  constructor(private readonly runtime: Runtime) {}

  async list(user: User): Promise<Page<Hold>> {
    requireRole(user, 'reviewer', 'operator');
    return { items: await this.runtime.store.holds.list(), nextCursor: null };
  }

  async put(user: User, tool: string, { reason }: NewHold): Promise<Hold> {
    requireRole(user, 'operator');
    const { graph, store, log } = this.runtime;
    const isKnown = graph.callables.some((callable) => callable.kind === 'tool' && namesOf(callable).includes(tool));
    const mayYetCome = /^[^\p{C}]{1,256}$/u.test(tool) && graph.mcp.mayYetHave(tool);
    if (!isKnown && !mayYetCome) throw new Refusal('not_found', 'There is no such tool.');
    const hold = { tool, reason: reason ?? null, by: personOf(user), createdAt: new Date().toISOString() };
    await store.holds.put(hold);
    log.info({ tool, by: user.id }, 'A tool was put on hold.');
    return hold;
  }

  async lift(user: User, tool: string): Promise<void> {
    requireRole(user, 'operator');
    if (!(await this.runtime.store.holds.lift(cleanText(tool))))
      throw new Refusal('not_found', 'That tool is not on hold.');
    this.runtime.log.info({ tool, by: user.id }, 'A hold was lifted.');
  }
}
