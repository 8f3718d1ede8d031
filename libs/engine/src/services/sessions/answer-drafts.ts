import type { AnswerDelta } from '../../base/signals.js';
import type { Runtime } from '../../runtime/runtime.js';

/** Each answer that is being written, on any node, as far as customers have been sent it. */
export class AnswerDrafts {
  private readonly bySession = new Map<string, AnswerDelta>();

  constructor({ signals }: Runtime) {
    signals.on('delta', (delta) => this.add(delta));
    signals.on('change', ({ sessionId, endsAnswer }) => endsAnswer && this.bySession.delete(sessionId));
  }

  of(sessionId: string): AnswerDelta | undefined {
    return this.bySession.get(sessionId);
  }

  all(): AnswerDelta[] {
    return [...this.bySession.values()];
  }

  /** For one whose ending this node did not hear of. It stays if it has grown since. */
  drop(draft: AnswerDelta): void {
    if (this.of(draft.sessionId) === draft) this.bySession.delete(draft.sessionId);
  }

  private add(delta: AnswerDelta): void {
    const draft = this.of(delta.sessionId);
    if (delta.offset === 0) this.bySession.set(delta.sessionId, delta);
    else if (draft?.messageId === delta.messageId && draft.text.length === delta.offset)
      this.bySession.set(delta.sessionId, { ...draft, text: draft.text + delta.text });
  }
}
