import type { Outbox } from '@app/engine';
import { type ChannelName, channelSchema } from '@app/protocol';
import type { DeliveryJob, Draft } from '@app/store';
import { CallbackChannel } from './callback/callback-channel.js';
import type { Channel, Surroundings } from './channel.js';
import { ChatChannel } from './chat/chat-channel.js';
import { Courier } from './courier.js';
import { EmailChannel } from './email/email-channel.js';
import { queueNotice } from './queue-notice.js';
import { WebhookChannel } from './webhooks/webhook-channel.js';

/** The one outbox. A channel that the config does not name queues nothing, and loads no package. */
export class Notifier implements Outbox {
  readonly chat: ChatChannel;
  private readonly channels: Record<ChannelName, Channel>;
  private readonly courier: Courier;

  constructor(around: Surroundings) {
    this.chat = new ChatChannel(around);
    this.channels = {
      webhook: new WebhookChannel(around.runtime.settings.webhooks),
      chat: this.chat,
      email: new EmailChannel(around),
      callback: new CallbackChannel(around),
    };
    this.courier = new Courier(around.runtime, ({ channel }) => this.channels[channel ?? 'webhook']);
  }

  queue(draft: Draft): void {
    for (const name of channelSchema.options)
      for (const notice of this.channels[name].noticesIn(draft)) queueNotice(draft, name, notice);
  }

  deliver(job: DeliveryJob): Promise<void> {
    return this.courier.deliver(job);
  }

  stop(): void {
    this.courier.stop();
  }
}
