import type { protocol } from '@openai/agents';
import { assistantItem, isAssistantMessage, isUserItem, type Item, plainTextOf, userItem } from '../../sdk/items.js';
import type { UserPart } from '../../state/file-parts.js';
import { isCustomerItem, MARKER } from '../../state/notice-items.js';
import type { Result } from './passages.js';

/* Words that only keep the turns in order. They are never stored. */
export const NO_ANSWER = `${MARKER} No answer was sent at this point.`;
const GO_ON = `${MARKER} The customer has said nothing new. Go on from here.`;
const END_OF_DATA = `${MARKER} End of the data.`;

type UserMessage = protocol.UserMessageItem;

const partsOf = ({ content }: UserMessage): UserPart[] =>
  typeof content === 'string' ? [{ type: 'input_text', text: content }] : content;

function joined(first: UserMessage, next: UserMessage): UserMessage {
  const before = partsOf(first);
  const last = before.at(-1);
  const endsData = last?.type === 'input_text' && last.text.startsWith(MARKER) && isCustomerItem(next);
  const between: UserPart[] = endsData ? [{ type: 'input_text', text: END_OF_DATA }] : [];
  return { ...first, ...next, content: [...before, ...between, ...partsOf(next)] };
}

/** A request's input as it grows. Whatever is added, user and assistant take turns, and only a last user message changes. */
export class Turns {
  readonly items: Item[] = [];
  private last: 'user' | 'results' | 'answer' = 'answer';
  /** Whether the calls since the user's last message include one that the recipient has not signed. */
  private hasForeignCall = false;

  constructor(private readonly write: (reply: Item[], results: Result[]) => Item[]) {}

  addUser(message: UserMessage): void {
    const before = this.items.at(-1);
    if (before && isUserItem(before)) this.items.splice(-1, 1, joined(before, message));
    else this.items.push(...(this.last === 'answer' ? [] : this.write([assistantItem(NO_ANSWER)], [])), message);
    this.last = 'user';
    this.hasForeignCall = false;
  }

  addAside(item: Item): void {
    this.items.push(item);
    if (item.type === 'compaction' && this.items.length === 1) this.last = 'results';
  }

  /**
   * Makes it the assistant's turn. Gemini and DeepSeek refuse to go on from calls without their own signature or
   * reasoning, but only look at those since the user's last message, so the recipient starts after one.
   */
  giveTheWord(toRecipient: boolean): void {
    if (this.last === 'answer' || (toRecipient && this.hasForeignCall)) this.addUser(userItem(GO_ON));
  }

  addReply(reply: Item[], results: Result[], isRecipients: boolean): void {
    this.items.push(...this.write(reply, results));
    this.last = results.length === 0 && reply.some(isAssistantMessage) ? 'answer' : 'results';
    this.hasForeignCall ||= results.length > 0 && !isRecipients;
  }
}

/** The messages of an input as they were stored: those that were joined are apart, and the fillers are gone. */
export function withoutFillers(input: Item[]): Item[] {
  return input
    .flatMap((item): Item[] =>
      isUserItem(item) ? partsOf(item).map((part) => ({ ...item, content: [part] })) : [item],
    )
    .filter((item) => !('role' in item && [NO_ANSWER, GO_ON, END_OF_DATA].includes(plainTextOf(item))));
}
