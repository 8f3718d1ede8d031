import type { Adapter, CardElement, Chat, Logger } from 'chat';
import { z } from 'zod';
import { ConfigError, messageOf, type TargetSettings } from '@app/config';
import type { Log } from '@app/engine';
import { isObject } from '@app/protocol';
import { SlowDown, Undeliverable } from '../channel.js';
import { briefState } from './brief-state.js';

const DEFAULT_PAUSE_MS = 10_000;
/** As Slack and Teams say it. */
const POST_IS_GONE =
  /message_not_found|cant_update_message|edit_window_closed|is_archived|is_inactive|Resource not found/;

export const postedSchema = z.object({ threadId: z.string(), messageId: z.string() });
export type Posted = z.infer<typeof postedSchema>;

function loggerOver(log: Log): Logger {
  const passOn = (message: string, details?: unknown): void =>
    log.warn(
      { message, cause: isObject(details) && details.error ? messageOf(details.error) : undefined },
      'The Chat SDK reported a problem.',
    );
  const logger: Logger = {
    child: () => logger,
    debug: () => undefined,
    info: () => undefined,
    warn: passOn,
    error: passOn,
  };
  return logger;
}

/** The Chat SDK, its adapters and Slack's client each have an error of their own for this. */
function rethrowNamingRateLimit(error: unknown): never {
  if (!isObject(error) || !/rate_limited/i.test(String(error.code))) throw error;
  const ms = Number(error.retryAfterMs) || Number(error.retryAfter) * 1000 || DEFAULT_PAUSE_MS;
  throw new SlowDown(ms, { cause: error });
}

/** Rejects with a `ConfigError` if the builder has not installed it. */
export async function loadChatSdk(): Promise<typeof Chat> {
  try {
    return (await import('chat')).Chat;
  } catch (error) {
    const advice =
      'notify.chat needs the package `chat`, in the version of your adapter. Install it with `npm install chat`.';
    throw new ConfigError(`${advice} (${messageOf(error)})`, { cause: error });
  }
}

/** One adapter, started when it is first needed. Each has a bot of its own, so that one which cannot start holds up no other. */
export class Platform {
  readonly adapter: Adapter;
  private starting: Promise<Chat> | undefined;

  constructor(
    adapter: TargetSettings['adapter'],
    private readonly log: Log,
    private readonly listen?: (bot: Chat) => void,
  ) {
    // The config's type names no package that a builder may lack. Its schema has checked the methods.
    this.adapter = adapter as Adapter;
  }

  bot(): Promise<Chat> {
    return (this.starting ??= this.start().catch((error: unknown) => {
      this.starting = undefined;
      throw error;
    }));
  }

  async post(channel: string, card: CardElement): Promise<Posted> {
    await this.bot();
    const sent = await this.adapter.postChannelMessage?.(channel, card).catch(rethrowNamingRateLimit);
    return postedSchema.parse({ threadId: sent?.threadId, messageId: sent?.id });
  }

  async update({ threadId, messageId }: Posted, card: CardElement): Promise<void> {
    await this.bot();
    await this.adapter.editMessage(threadId, messageId, card).catch((error: unknown) => {
      if (POST_IS_GONE.test(messageOf(error))) throw new Undeliverable(messageOf(error), { cause: error });
      rethrowNamingRateLimit(error);
    });
  }

  private async start(): Promise<Chat> {
    const Bot = await loadChatSdk();
    const { adapter, log } = this;
    const bot = new Bot({
      userName: 'countersign',
      adapters: { [adapter.name]: adapter },
      state: briefState(),
      logger: loggerOver(log),
    });
    this.listen?.(bot);
    await bot.initialize();
    return bot;
  }
}
