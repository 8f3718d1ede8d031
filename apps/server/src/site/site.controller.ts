import { Controller, Inject } from '@nestjs/common';
import { freeModelsIn, type Settings } from '@app/config';
import { mailsLinks } from '@app/identity';
import { type JsonObject, Refusal, type Site, type SiteQuery, type User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { MOUNT_PATH, SETTINGS, VERSION } from '../core.module.js';
import { Endpoint, Input } from '../http/endpoint.js';
import { describeApi } from '../http/openapi.js';
import { type Look, looksOf } from './look.js';

@Controller()
export class SiteController {
  private readonly looks: Look[];
  private description: JsonObject | undefined;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(MOUNT_PATH) private readonly mountPath: string,
    @Inject(VERSION) private readonly version: string,
  ) {
    this.looks = looksOf(settings);
  }

  @Endpoint('GET /v1/site')
  site(@Input() { entry, language }: SiteQuery): Site {
    const { attachments, auth, currency, memory, learning, notify } = this.settings;
    const look = this.looks.find((one) => one.entry === (entry ?? null));
    if (!look) throw new Refusal('invalid', 'entry: there is no such entry', { field: 'entry' });
    const signIn = {
      accounts: auth.accounts,
      resets: mailsLinks(this.settings),
      oidc: auth.oidc?.label ?? null,
      guests: auth.guests,
      customers: auth.customers.some(({ verify }) => verify),
    };
    return {
      ...look.in(language?.split(',') ?? []),
      remembers: memory.longTerm !== undefined,
      learns: learning !== undefined,
      sendsMail: notify.email !== undefined,
      pricing: { currency, isAnyFree: freeModelsIn(this.settings).length > 0 },
      attachments: attachments
        ? { types: attachments.types, maxSize: attachments.maxSize, maxPerMessage: attachments.maxPerMessage }
        : null,
      signIn,
    };
  }

  @Endpoint('GET /v1/me')
  me(@Caller() user: User): User {
    return user;
  }

  @Endpoint('GET /openapi.json')
  openApi(): JsonObject {
    return (this.description ??= describeApi(this.version, this.settings.publicUrl ?? this.mountPath));
  }
}
