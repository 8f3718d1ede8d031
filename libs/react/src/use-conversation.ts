import { useEffect, useEffectEvent, useMemo, useState, useSyncExternalStore } from 'react';
import {
  type Attachment,
  ClientError,
  type Draft,
  isSameOpening,
  type Opening,
  type Outbox,
  type UnsentMessage,
} from '@app/client';
import { useSeen } from './use-seen.js';
import { type TranscriptState, useTranscript } from './use-transcript.js';

export interface ConversationOptions extends Opening {
  /** Without one, the first message starts a conversation, with `entry` and `input`, and the hook goes on with that. */
  sessionId?: string | null;
  /** Told of the session that a first message has made, so that you can put it in the address. */
  onStart?: (sessionId: string) => void;
  /** False while the conversation is out of sight, so that answers stay unread. */
  isVisible?: boolean;
}

export interface ConversationState extends TranscriptState {
  sessionId: string | null;
  /** What the customer has sent that `conversation` does not hold yet, oldest first. */
  unsent: readonly UnsentMessage[];
  /** What the customer is writing here. */
  draft: Draft;
  setText: (text: string) => void;
  attach: (bytes: Blob, name: string) => void;
  detach: (file: Attachment) => void;
  /** Sends the draft, or else `text`. Throws, and keeps the draft, if it is empty or too long. */
  send: (text?: string) => void;
  /* Each of these takes a held message's `clientId`. `edit` moves it into the draft. */
  retry: (clientId: string) => void;
  edit: (clientId: string) => void;
  discard: (clientId: string) => void;
}

/** A held one without a conversation shows in every new one, or nobody might be asked about it. */
const isStranded = ({ sessionId, status, reason }: UnsentMessage): boolean =>
  status === 'held' && (sessionId === null || reason === 'not_found');

/** A customer's conversation, live, with their draft and their unsent messages. */
export function useConversation(outbox: Outbox, options: ConversationOptions = {}): ConversationState {
  const { sessionId: given = null, entry, input, onStart, isVisible = true } = options;
  const { client } = outbox;
  const [started, setStarted] = useState<{ outbox: Outbox; given: string | null; sessionId: string }>();
  const isStartCurrent = started?.outbox === outbox && started.given === given;
  if (started && !isStartCurrent) setStarted(undefined);
  const sessionId = isStartCurrent ? started.sessionId : given;

  const { conversation, error } = useTranscript(client, sessionId);
  const notSeen = useSeen(client, sessionId, isVisible ? conversation : undefined);
  // A link may name a conversation that is gone, or is someone else's.
  const isNew = sessionId === null || (error instanceof ClientError && error.code === 'not_found');
  const address = isNew ? { entry, input } : sessionId;

  const readMessages = (): readonly UnsentMessage[] => outbox.messages;
  const readDraft = (): Draft => outbox.draftOf(address);
  const messages = useSyncExternalStore(outbox.subscribe, readMessages, readMessages);
  const draft = useSyncExternalStore(outbox.subscribe, readDraft, readDraft);

  const entries = conversation?.entries;
  const stored = useMemo(
    () => new Set(entries?.map((one) => (one.kind === 'message' ? one.clientId : undefined))),
    [entries],
  );
  useEffect(() => outbox.settle(stored), [outbox, stored, messages]);

  // A held message from another page stays in view when it is sent after all.
  const [adopted, setAdopted] = useState<Opening>();
  const isOurs = (opening?: Opening): boolean =>
    isSameOpening(opening, { entry, input }) || (adopted !== undefined && isSameOpening(opening, adopted));
  const retry = (clientId: string): void => {
    setAdopted(messages.find((message) => message.clientId === clientId)?.opening);
    outbox.retry(clientId);
  };

  const follow = useEffectEvent((id: string, opening: Opening): void => {
    if (!isNew || !isOurs(opening)) return;
    outbox.moveDraft(opening, id);
    setAdopted(undefined);
    setStarted({ outbox, given, sessionId: id });
    onStart?.(id);
  });
  useEffect(() => outbox.onStart((id, opening) => follow(id, opening)), [outbox]);

  const isHere = (message: UnsentMessage): boolean =>
    (sessionId !== null && message.sessionId === sessionId) ||
    (isNew && (isOurs(message.opening) || isStranded(message)));
  return {
    sessionId,
    conversation,
    error: error ?? notSeen,
    unsent: messages.filter((message) => isHere(message) && !stored.has(message.clientId)),
    draft,
    setText: (text) => outbox.setText(address, text),
    attach: (bytes, name) => outbox.attach(address, bytes, name),
    detach: (file) => outbox.detach(address, file),
    send: (text) => outbox.send(address, text),
    retry,
    edit: (clientId) => outbox.edit(clientId, address),
    discard: (clientId) => outbox.discard(clientId),
  };
}
