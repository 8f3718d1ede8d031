import { type Hold, type NewHold, type Page, personOf, type ReasonQuery, Refusal, type User } from '@app/protocol';
import { requireRole } from '../base/access.js';
import { namesOf } from '../agents/callable.js';
import type { Runtime } from '../runtime/runtime.js';
import { administer } from './admin-trail.js';

/** Sends every call of a tool to review, without a deploy. */
export class HoldService {
  constructor(private readonly runtime: Runtime) {}

  async list(user: User): Promise<Page<Hold>> {
    requireRole(user, 'reviewer', 'operator');
    const { graph, store } = this.runtime;
    const holds = (await store.holds.list()).map((hold) => ({ ...hold, tool: graph.currentToolName(hold.tool) }));
    return { items: [...new Map(holds.map((hold) => [hold.tool, hold])).values()], nextCursor: null };
  }

  async put(user: User, tool: string, { reason }: NewHold): Promise<Hold> {
    requireRole(user, 'operator');
    const { graph, store, log } = this.runtime;
    const isKnown = graph.callables.some((callable) => callable.kind === 'tool' && namesOf(callable).includes(tool));
    const mayYetCome = /^[^\p{C}]{1,256}$/u.test(tool) && graph.mcp.mayYetHave(tool);
    if (!isKnown && !mayYetCome) throw new Refusal('not_found', 'There is no such tool.');
    const hold = { tool, reason: reason ?? null, by: personOf(user), createdAt: new Date().toISOString() };
    await administer(
      this.runtime,
      (sql) => store.holds.put(hold, sql),
      (draft) => draft.emit('hold.put', { tool, by: hold.by, reason }),
    );
    log.info({ tool, by: user.id }, 'A tool was put on hold.');
    return hold;
  }

  async lift(user: User, tool: string, { reason }: ReasonQuery = {}): Promise<void> {
    requireRole(user, 'operator');
    const { graph, store, log } = this.runtime;
    const current = graph.currentToolName(tool);
    const names = (await store.holds.list())
      .map((hold) => hold.tool)
      .filter((name) => graph.currentToolName(name) === current);
    await administer(
      this.runtime,
      (sql) => store.holds.lift(names, sql),
      (draft, wasHeld) => {
        if (!wasHeld) throw new Refusal('not_found', 'That tool is not on hold.');
        draft.emit('hold.lifted', { tool: current, by: personOf(user), reason });
      },
    );
    log.info({ tool, by: user.id }, 'A hold was lifted.');
  }

  /**
   * Copies each hold to its tool's new name, so that it outlasts the entry in `renamed`. The old name stays for the nodes
   * that still have the old config.
   */
  async followRenames(): Promise<void> {
    const { graph, store } = this.runtime;
    for (const { tool } of await store.holds.list()) {
      const current = graph.currentToolName(tool);
      if (current !== tool) await store.holds.copy(tool, current);
    }
  }
}
