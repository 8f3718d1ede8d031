import { isObject, type JsonObject } from '@app/protocol';

/** A reply that may be neither shown nor run. The message has the provider's own word for why. */
export class BadEnding extends Error {
  override readonly name = 'BadEnding';

  constructor(
    message: string,
    /** Whether asking again could end otherwise. */
    readonly mayPass: boolean,
    /** Whether the trouble is the provider's, and so is worth waiting out. */
    readonly isOutage = false,
  ) {
    super(message);
  }
}

/** An error that came inside a 200, in the shape of those that the `openai` client throws. */
export class ErrorInReply extends Error {
  override readonly name = 'ErrorInReply';
  readonly error: JsonObject;

  constructor(said: unknown) {
    const error = isObject(said) ? said : { message: said };
    super(typeof error.message === 'string' ? error.message : 'The provider reported a failed response.');
    this.error = error;
  }
}

/* Chat Completions' own words, the ai-sdk's, and those that compatible servers pass on from their models. */
const GOOD = /^(stop|tool[-_]calls|function_call|end_turn|stop_sequence|tool_use|eos|eos_token|completed)$/i;
const CUT_SHORT = /length|max_(output_)?tokens/i;
const OUTAGE = /error|resource|overload/i;
const FILTERED = /filter|refusal|safety|sensitive|guardrail|recitation|prohibited|blocklist/i;

export const endedEarly = (): BadEnding => new BadEnding('The stream ended before the reply did.', true, true);

/** Undefined only for a reason that is known to mean a whole reply. `detail` is the provider's word, if `reason` is not. */
export function badEnding(reason: string, detail = reason): BadEnding | undefined {
  if (GOOD.test(reason)) return undefined;
  // Gemini's word for a call that it could not write is "function_call_filter: MALFORMED_FUNCTION_CALL".
  if (FILTERED.test(reason) && !/malformed/i.test(reason))
    return new BadEnding(`The provider's filter stopped the reply (${detail}).`, false);
  if (CUT_SHORT.test(reason))
    return new BadEnding(`The reply was cut short by its token limit (${detail}). Raise maxTokens.`, false);
  return new BadEnding(`The provider ended the reply with "${detail}".`, true, OUTAGE.test(detail));
}

const textAt = (value: unknown, key: string): string | undefined =>
  isObject(value) && typeof value[key] === 'string' ? value[key] : undefined;

/** For the `response` of the last event from the Responses API. */
export function responsesFailure(type: string, response: JsonObject): Error | undefined {
  const status = type === 'response.completed' ? (textAt(response, 'status') ?? 'completed') : type.split('.')[1];
  if (response.error || status === 'failed') return new ErrorInReply(response.error);
  if (status === 'incomplete') return badEnding(`incomplete: ${textAt(response.incomplete_details, 'reason') ?? '?'}`);
  const items: unknown[] = Array.isArray(response.output) ? response.output : [];
  const isUnfinished = (item: unknown): boolean =>
    ['message', 'function_call'].includes(textAt(item, 'type') ?? '') && textAt(item, 'status') === 'incomplete';
  return badEnding(items.some(isUnfinished) ? 'an incomplete item' : (status ?? type));
}

/** For the `finish` part of an ai-sdk stream. */
export function aiSdkFailure({ finishReason, providerMetadata }: JsonObject): Error | undefined {
  const reason = typeof finishReason === 'string' ? finishReason : (textAt(finishReason, 'unified') ?? 'unknown');
  const raw = textAt(finishReason, 'raw');
  // Gemini blocks a prompt with no finish reason at all.
  const [blocked] = Object.values(isObject(providerMetadata) ? providerMetadata : {}).flatMap(
    (data) => (isObject(data) && textAt(data.promptFeedback, 'blockReason')) || [],
  );
  if (blocked) return badEnding('content-filter', blocked);
  if (!raw && ['other', 'unknown'].includes(reason)) return endedEarly();
  // The ai-sdk calls it a stop when Claude has only paused.
  return badEnding(raw === 'pause_turn' ? raw : reason, raw);
}
