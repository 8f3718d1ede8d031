import { Controller, Inject } from '@nestjs/common';
import type { Settings } from '@app/config';
import type { JsonObject, Site, User } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { MOUNT_PATH, SETTINGS, VERSION } from '../core.module.js';
import { Endpoint } from '../http/endpoint.js';
import { describeApi } from '../http/openapi.js';

@Controller()
export class SiteController {
  private description: JsonObject | undefined;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(MOUNT_PATH) private readonly mountPath: string,
    @Inject(VERSION) private readonly version: string,
  ) {}

  @Endpoint('GET /v1/site')
  site(): Site {
    const { site, auth, memory, learning } = this.settings;
    const signIn = {
      accounts: auth.accounts,
      oidc: auth.oidc?.label ?? null,
      guests: auth.guests,
      customers: auth.customers.some(({ verify }) => verify),
    };
    return {
      title: site.title,
      notice: site.notice ?? null,
      remembers: memory.longTerm !== undefined,
      learns: learning !== undefined,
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
