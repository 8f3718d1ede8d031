import { setTimeout as sleep } from 'node:timers/promises';
import type { CardElement } from 'chat';
import type { TargetSettings } from '@app/config';
import { isSameJson, staffApproval } from '@app/engine';
import { eventDataSchemas, Refusal, stringifyClean } from '@app/protocol';
import type { ApprovalRow, DeliveryRow, Draft } from '@app/store';
import { type Channel, type Needless, type Notice, notInConfig, type Surroundings } from '../channel.js';
import { audienceOf, type CardChange, cardChangesIn, hasJustEscalated } from '../news/card-changes.js';
import { ANSWER_WITHIN_MS, Clicks } from './clicks.js';
import { loadChatSdk, Platform, type Posted, postedSchema } from './platform.js';
import { cardPost, escalationPost, needsPersonPost } from './posts.js';

/** The body of a delivery about a card. The card's id is its topic. */
const [POST, UPDATE] = ['"post"', '"update"'];

function isFor({ rules, roles }: TargetSettings, card: ApprovalRow): boolean {
  const hasRule = !rules || (card.rule !== null && rules.includes(card.rule));
  return hasRule && (!roles || audienceOf(card).some((role) => roles.includes(role)));
}

function noticesOf(change: CardChange, target: TargetSettings): Notice[] {
  const { card, before, type } = change;
  const about = { url: target.channel, type, topic: card.id };
  if (isFor(target, card) && !(before && isFor(target, before))) return [{ ...about, body: POST }];
  if (!before) return [];
  // An update is silent, so those whom it has come to are told apart.
  const isTheirs = !target.roles || target.roles.some((role) => card.escalation?.roles.includes(role));
  const alert = hasJustEscalated(change) && isFor(target, card) && isTheirs;
  // To every target, since an edit or a deploy may have taken a card out of a channel in which it was posted.
  return [
    { ...about, body: UPDATE },
    ...(alert ? [{ url: target.channel, type: 'approval.escalated', body: card.id } as const] : []),
  ];
}

const isForOperators = ({ rules, roles }: TargetSettings): boolean => !rules && (!roles || roles.includes('operator'));

/** Posts cards to Slack, Teams or any other platform of the Chat SDK, and takes the clicks on them. */
export class ChatChannel implements Channel {
  readonly width = 4;
  private readonly targets: TargetSettings[];
  private readonly platforms = new Map<string, Platform>();

  constructor(private readonly around: Surroundings) {
    const { settings, log } = around.runtime;
    const clicks = new Clicks(around);
    this.targets = settings.notify.chat;
    for (const { adapter } of this.targets)
      this.platforms.set(adapter.name, new Platform(adapter, log, (bot) => clicks.listenTo(bot)));
  }

  /** Readies the platforms for a first click, and waits for none of them. */
  async start(): Promise<void> {
    if (this.targets.length > 0) await loadChatSdk();
    for (const [adapter, platform] of this.platforms)
      platform
        .bot()
        .catch((error: unknown) =>
          this.around.runtime.log.warn({ err: error, adapter }, 'A chat adapter did not start.'),
        );
  }

  /** Answers once a click's decision is stored, or else within the platform's time limit, while the work goes on. */
  async receive(name: string, request: Request): Promise<Response> {
    const deadline = sleep(ANSWER_WITHIN_MS, undefined, { ref: false });
    const platform = this.platforms.get(name);
    if (!platform) throw new Refusal('not_found', 'No adapter in notify.chat has that name.');
    await platform.bot();
    const tasks: Promise<unknown>[] = [];
    const response = await platform.adapter.handleWebhook(request, { waitUntil: (task) => void tasks.push(task) });
    await Promise.race([Promise.allSettled(tasks), deadline]);
    return response;
  }

  noticesIn(draft: Draft): Notice[] {
    if (this.targets.length === 0) return [];
    const cards = cardChangesIn(draft).flatMap((change) => this.targets.flatMap((target) => noticesOf(change, target)));
    const sessions = draft.events
      .filter(({ type }) => type === 'session.needs_person')
      .flatMap(({ type, data }) =>
        this.targets.filter(isForOperators).map(({ channel }) => ({ url: channel, type, body: stringifyClean(data) })),
      );
    return [...cards, ...sessions];
  }

  async send(delivery: DeliveryRow, { isFirst }: { isFirst: boolean }): Promise<Needless | undefined> {
    const target = this.targets.find(({ channel }) => channel === delivery.url);
    const platform = target && this.platforms.get(target.adapter.name);
    if (!target || !platform) throw notInConfig('channel');
    const { store } = this.around.runtime;
    if (delivery.type === 'session.needs_person') return this.announceSession(platform, target, delivery);
    if (!delivery.topic) return this.announceEscalation(platform, target, delivery.body);

    const all = await store.deliveries.onSameTopic(delivery);
    const poster = all.find(({ body }) => body === POST);
    if (poster?.receipt) {
      const isOvertaken = isFirst && all.some(({ id, status }) => id > delivery.id && status === 'pending');
      if (isOvertaken) return { because: 'A later update shows it.' };
      return this.follow(platform, target, delivery.topic, postedSchema.parse(poster.receipt));
    }
    // Whoever makes the post looks at the card again once its receipt is stored.
    if (poster?.id !== delivery.id) return { because: 'The card has no post here yet.' };
    const shown = await this.postOf(target, delivery.topic);
    if (!shown) return { because: 'The card has been erased.' };
    const posted = await platform.post(target.channel, shown);
    await store.deliveries.keepReceipt(delivery, posted);
    return this.follow(platform, target, delivery.topic, posted, shown);
  }

  /** Each writer reads the card again after its write. So whichever write lands last, on any node, is followed by a true one. */
  private async follow(
    platform: Platform,
    target: TargetSettings,
    approvalId: string,
    posted: Posted,
    written?: CardElement,
  ): Promise<undefined> {
    const wanted = await this.postOf(target, approvalId);
    if (!wanted || isSameJson(wanted, written)) return undefined;
    await platform.update(posted, wanted);
    return this.follow(platform, target, approvalId, posted, wanted);
  }

  private async postOf(target: TargetSettings, approvalId: string): Promise<CardElement | undefined> {
    const { store, settings } = this.around.runtime;
    const card = await store.approvals.find(approvalId);
    return card ? cardPost(settings, target, staffApproval(card)) : undefined;
  }

  private async announceEscalation(
    platform: Platform,
    target: TargetSettings,
    approvalId: string,
  ): Promise<Needless | undefined> {
    const { store, settings } = this.around.runtime;
    const card = await store.approvals.find(approvalId);
    if (card?.status !== 'pending') return { because: 'The card has closed.' };
    await platform.post(target.channel, escalationPost(settings, target, staffApproval(card)));
    return undefined;
  }

  private async announceSession(
    platform: Platform,
    target: TargetSettings,
    { sessionId, body }: DeliveryRow,
  ): Promise<Needless | undefined> {
    const { store, settings } = this.around.runtime;
    const session = await store.sessions.find(sessionId);
    if (!session?.attention) return { because: 'It no longer needs a person.' };
    const data = eventDataSchemas['session.needs_person'].parse(JSON.parse(body));
    await platform.post(target.channel, needsPersonPost(settings, target, session, data));
    return undefined;
  }
}
