import type { Capability } from '../../runtime/capability.js';
import { define } from '../built-in-tool.js';
import { MEMORY_TOOLS, memoryHandlers } from './memory-tools.js';
import { noteRecall, recall } from './recall.js';
import { idsShownIn, memoryNotices, withoutLostMemories } from './shown-memories.js';

/** Facts about a customer that outlast a session. */
export const memory: Capability = {
  toolsFor(agent, settings) {
    const isOn = settings.memory.longTerm && settings.agents.get(agent.name)?.memory !== false;
    return isOn ? Object.entries(MEMORY_TOOLS).map(([name, definition]) => define(name, definition)) : [];
  },
  tools: memoryHandlers,
  inView: withoutLostMemories,

  async onMessage(callbacks, text, history) {
    const { longTerm } = callbacks.runtime.settings.memory;
    const memories = longTerm?.recall ? await recall(callbacks, longTerm, text, longTerm.recall) : [];
    if (memories.length === 0) return undefined;
    return {
      notes: memoryNotices(await history(), memories),
      change(draft, run) {
        run.recalled = memories.map(({ id }) => id);
        noteRecall(draft, memories);
      },
    };
  },

  async notesFor({ runtime, state }, run, entries) {
    const shown = idsShownIn(entries);
    const missing = run.recalled.filter((id) => !shown.includes(id));
    return missing.length > 0 ? memoryNotices(entries, await runtime.store.memories.pick(state.session, missing)) : [];
  },
};
