import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '@app/config';
import { isObject, isTooDeep, type JsonObject, toJson } from '@app/protocol';
import type { SessionRow } from '@app/store';
import type { LoopRuntime } from './runtime.js';

const handedOut = new WeakSet<object>();
const warnedKeys = new Set<string>();

/** Enough of a value to notice a change: itself and, for plain data, what it directly holds. */
function outlineOf(value: unknown): unknown[] {
  const isPlain = Array.isArray(value) || (isObject(value) && Object.getPrototypeOf(value) === Object.prototype);
  return isPlain ? [value, ...Object.values(value)] : [value];
}

/** The builder's run context: built afresh, with the persisted keys laid over it. */
export class SessionContext {
  private readonly outlines: Map<string, unknown[]>;

  private constructor(
    private readonly runtime: LoopRuntime,
    readonly value: unknown,
  ) {
    this.outlines = new Map(this.unpersisted().map(([key, inner]) => [key, outlineOf(inner)]));
  }

  static async build(runtime: LoopRuntime, { id, user, entry, input, state }: SessionRow): Promise<SessionContext> {
    const { context, persistContext } = runtime.settings;
    const given = structuredClone({ sessionId: id, user, entry: entry ?? undefined, input: input ?? undefined });
    const value = (await context?.({ ...given, isRehearsal: runtime.effects.isRehearsal })) ?? {};
    if (persistContext.length > 0) {
      if (!isObject(value) || handedOut.has(value)) {
        throw new Error(
          'With persistContext, `context` must return a new object each time, or sessions would share state.',
        );
      }
      handedOut.add(value);
      for (const key of persistContext) if (Object.hasOwn(state, key)) value[key] = structuredClone(state[key]);
    }
    return new SessionContext(runtime, value);
  }

  /** The persisted keys as they are now. One that is not JSON is left out, so that no old value stands in for it. */
  persisted(): JsonObject {
    const { value, runtime } = this;
    const state: JsonObject = {};
    if (!isObject(value)) return state;
    for (const key of runtime.settings.persistContext.filter((name) => value[name] !== undefined)) {
      try {
        if (isTooDeep(value[key])) throw new Error('it is circular or nested too deeply');
        state[key] = toJson(value[key]);
      } catch (error) {
        runtime.log.error({ key, cause: messageOf(error) }, 'A key in persistContext is not JSON, and was not saved.');
      }
    }
    return state;
  }

  warnOfLostChanges(): void {
    for (const [key, inner] of this.unpersisted()) {
      const [before, now] = [this.outlines.get(key) ?? [undefined], outlineOf(inner)];
      const isSame = before.length === now.length && before.every((part, index) => Object.is(part, now[index]));
      if (isSame || warnedKeys.has(key) || isDeepStrictEqual(before, now)) continue;
      warnedKeys.add(key);
      this.runtime.log.warn(
        { key },
        `context.${key} changed, and the change is lost at the next pause. Add "${key}" to persistContext.`,
      );
    }
  }

  private unpersisted(): [string, unknown][] {
    const { persistContext } = this.runtime.settings;
    return isObject(this.value) ? Object.entries(this.value).filter(([key]) => !persistContext.includes(key)) : [];
  }
}
