import { z } from 'zod';
import type { NotifiedCustomer, Settings } from '@app/config';
import { eventView } from '@app/engine';
import { compile, en, type MessageKey, type Values } from '@app/messages';
import type { SiteLook } from '@app/protocol';
import type { DeliveryRow, Draft, SessionRow } from '@app/store';
import type { Needless, Notice, Surroundings } from '../channel.js';
import { plainTextOf } from './plain-text.js';

export const UNSEEN = 'unseen';

/** The latest are the ones that matter, and the link leads to the rest. */
const MAX_MESSAGES = 10;
const EVENTS_READ = 200;

const bodySchema = z.object({ seq: z.int() });
const seqOf = ({ body }: DeliveryRow): number => bodySchema.parse(JSON.parse(body)).seq;

/** For a commit that gives the customer something to read. Whether they have is asked once `after` has passed. */
export function unseenIn({ session, events }: Draft, url: string, after: number): Notice[] {
  const event = events.find(({ seq }) => seq === session.unreadSeq);
  return event ? [{ url, type: event.type, topic: UNSEEN, body: JSON.stringify({ seq: event.seq }), after }] : [];
}

/** What a customer has missed, from their view alone and in their language. */
export interface Unseen {
  customer: NotifiedCustomer;
  look: SiteLook;
  say: (key: MessageKey, values?: Values) => string;
  /** The answers and the requests to confirm, oldest first. */
  paragraphs: string[];
  isAskedToConfirm: boolean;
  url: string | undefined;
}

function urlOf(
  { notify, publicUrl }: Settings,
  { id, entry }: SessionRow,
  customer: NotifiedCustomer,
): string | undefined {
  const url = notify.customerUrl
    ? notify.customerUrl({ sessionId: id, entry: entry ?? undefined, customer })
    : publicUrl && `${publicUrl}/?${new URLSearchParams({ ...(entry && { entry }), c: id }).toString()}`;
  if (notify.customerUrl && !/^https?:\/\/\S+$/.test(String(url)))
    throw new Error('notify.customerUrl must return an http or https URL.');
  return url;
}

/** Each thing is told once: a delivery gives way to a later one, which starts where the last that arrived ended. */
export async function unseenFor({ runtime, lookOf }: Surroundings, delivery: DeliveryRow): Promise<Unseen | Needless> {
  const { store, settings } = runtime;
  const seq = seqOf(delivery);
  const session = await store.sessions.find(delivery.sessionId);
  if (!session?.unreadSeq) return { because: 'The customer has seen it.' };
  const others = await store.deliveries.onSameTopic(delivery);
  if (others.some((other) => seqOf(other) > seq)) return { because: 'A later delivery tells of it.' };
  const told = others.filter((other) => other.deliveredAt && seqOf(other) < seq);
  const types = ['message.user', 'message.assistant', 'message.operator', 'approval.requested'] as const;
  const events = await store.events.latest(session.id, [...types], EVENTS_READ);
  const written = events.find(({ type }) => type === 'message.user')?.seq ?? 0;
  // Someone who writes has the conversation before them.
  const since = Math.max(session.seenSeq ?? 0, written, ...told.map(seqOf));

  const { id, issuer, name, claims } = session.user;
  const look = lookOf(session.entry ?? undefined, typeof claims.locale === 'string' ? [claims.locale] : []);
  const say: Unseen['say'] = (key, values) =>
    String(compile(look.messages[key] ?? en[key], look.language).format(values));
  const paragraphs: string[] = [];
  let isAskedToConfirm = false;
  for (const event of events.filter((one) => one.seq > since && one.seq <= seq).toReversed()) {
    const seen = eventView(event, 'customer');
    if (seen?.type === 'message.assistant') paragraphs.push(await plainTextOf(seen.data.text));
    if (seen?.type === 'message.operator') paragraphs.push(seen.data.text);
    const card = seen?.type === 'approval.requested' ? await store.approvals.find(seen.data.approvalId) : null;
    if (card?.action !== 'confirm' || card.status !== 'pending') continue;
    const what = card.preview?.customerSummary ?? card.preview?.summary ?? look.names.tools[card.tool ?? ''];
    paragraphs.push(say('mail.confirm', { what: typeof what === 'string' ? what : say('card.request') }));
    isAskedToConfirm = true;
  }
  if (paragraphs.length === 0) return { because: 'The customer has seen it, or it no longer waits for them.' };
  const customer = { id, issuer, name, claims };
  return {
    customer,
    look,
    say,
    paragraphs: paragraphs.slice(-MAX_MESSAGES),
    isAskedToConfirm,
    url: urlOf(settings, session, customer),
  };
}
