import type { ModelRequest, protocol } from '@openai/agents';
import { type Citation, isObject, type JsonObject, parsedIfJson, toJson } from '@app/protocol';
import { isAssistantMessage, type Item, refusalIn } from '../sdk/items.js';
import { ChatStream, isChatChunk } from './chat-quirks.js';
import { withCitationsOf } from './citations.js';
import { aiSdkFailure, BadEnding, endedEarly, ErrorInReply, responsesFailure } from './endings.js';
import type { Stamped } from './input/origin.js';
import { hasLongNumber, withRoundedMarked } from './rounded.js';
import { type Bill, estimatedBill, NOTHING_BILLED, type Tokens, tokensIn } from './usage.js';

const LAST_RESPONSES_EVENTS = ['response.completed', 'response.incomplete', 'response.failed'];
const FIRST_AI_SDK_PARTS = ['stream-start', 'text-delta', 'tool-call'];
const MAX_ERROR_BYTES = 16_384;

/** Reads one streamed reply from the provider's own events, since the SDK takes almost any ending for a good one. */
export class ReplyReader {
  /** Why the reply is bad, as soon as the provider has said so. The stream is read on, for its usage. */
  failure: Error | undefined;
  private chat: ChatStream | undefined;
  private awaitsFinish = false;
  private hasRounded = false;
  private hasEvents = false;
  private response: protocol.StreamEventResponseCompleted['response'] | undefined;
  private tokens: Tokens | undefined;
  private citations: Citation[] = [];
  private charactersWritten = 0;
  private body = Buffer.alloc(0);

  /** Keeps the start of a body that may turn out to be an error in plain JSON. */
  overhear(bytes: Uint8Array): void {
    if (!this.hasEvents && this.body.length < MAX_ERROR_BYTES) this.body = Buffer.concat([this.body, bytes]);
  }

  read(event: protocol.StreamEvent): void {
    if (event.type === 'response_done') this.response = event.response;
    if (event.type !== 'model' || !isObject(event.event)) return;
    this.hasEvents = true;
    this.citations = withCitationsOf(event.event, this.citations);
    if (isChatChunk(event.event)) {
      const chat = (this.chat ??= new ChatStream());
      this.charactersWritten += chat.read(event.event);
      this.failure ??= chat.failure;
    } else this.readEvent(event.event);
    const { usage } = isObject(event.event.response) ? event.event.response : event.event;
    this.tokens = tokensIn(usage) ?? this.tokens;
  }

  /** Once the stream is over. Throws unless the reply is known to be whole. */
  output(): Item[] {
    const { response, chat } = this;
    if (this.failure) throw this.failure;
    // The SDK makes up a response for a Chat Completions stream without a chunk.
    const isMadeUp = !this.hasEvents && response?.output.length === 0 && response.id === 'FAKE_ID';
    if (!response || isMadeUp || this.awaitsFinish || chat?.isFinished === false) throw this.causeOfSilence();
    const output = toJson(response.output) as Item[];
    const refusal = refusalIn(output);
    if (refusal) throw new BadEnding(`The model refused: ${refusal}`, false);
    chat?.restore(output);
    const message: Stamped | undefined = output.findLast(isAssistantMessage);
    if (message && this.citations.length > 0) message.citations = this.citations;
    return this.hasRounded || chat?.hasRounded ? withRoundedMarked(output) : output;
  }

  /** However the attempt ended. One in which the model wrote nothing is taken to be free. */
  bill(request: ModelRequest): Bill {
    const reported = this.tokens ?? tokensIn(this.response?.usage);
    if (reported) return { ...reported, estimated: false };
    const output = this.response?.output ?? [];
    const written = Math.max(this.charactersWritten, output.length > 0 ? JSON.stringify(output).length : 0);
    return written > 0 || this.chat?.isFinished ? estimatedBill(request, written) : NOTHING_BILLED;
  }

  /** An event of the Responses API, or a part of an ai-sdk stream. */
  private readEvent(event: JsonObject): void {
    const type = String(event.type);
    if (typeof event.delta === 'string') this.charactersWritten += event.delta.length;
    if (FIRST_AI_SDK_PARTS.includes(type)) this.awaitsFinish = true;
    // Gemini sends a call's arguments as an object.
    if (type === 'raw' && isObject(event.rawValue)) this.hasRounded ||= hasLongNumber(event.rawValue.candidates);
    if (type === 'finish') {
      this.awaitsFinish = false;
      this.failure ??= aiSdkFailure(event);
    } else if (LAST_RESPONSES_EVENTS.includes(type)) {
      this.failure ??= responsesFailure(type, isObject(event.response) ? event.response : { status: 'nothing' });
    } else if (type === 'error' || type === 'response.error') {
      this.failure ??= event.error instanceof Error ? event.error : new ErrorInReply(event.error ?? event);
    }
  }

  private causeOfSilence(): Error {
    const [body] = [parsedIfJson(this.body.toString())].flat();
    return isObject(body) && body.error ? new ErrorInReply(body.error) : endedEarly();
  }
}
