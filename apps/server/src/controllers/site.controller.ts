import { Controller } from '@nestjs/common';
import { Engine } from '@app/engine';
import { type JsonObject, objectSchema, type Site, siteSchema, type User, userSchema } from '@app/protocol';
import { Caller } from '../auth/auth.guard.js';
import { Endpoint } from '../http/endpoint.js';

export class ApiDescription {
  constructor(readonly document: JsonObject) {}
}

@Controller()
export class SiteController {
  constructor(
    private readonly engine: Engine,
    private readonly api: ApiDescription,
  ) {}

  @Endpoint({
    route: 'GET /v1/site',
    summary: 'The title and notice that the pages show',
    who: 'public',
    reply: siteSchema,
  })
  site(): Site {
    const { site, auth, memory, learning } = this.engine.settings;
    const signIn = { accounts: auth.accounts, oidc: auth.oidc?.label ?? null, guests: auth.guests };
    return {
      title: site.title,
      notice: site.notice ?? null,
      remembers: memory.longTerm !== undefined,
      learns: learning !== undefined,
      signIn,
    };
  }

  @Endpoint({
    route: 'GET /v1/me',
    summary: 'Who the token says the caller is',
    who: 'anyone with a token',
    reply: userSchema,
  })
  me(@Caller() user: User): User {
    return user;
  }

  @Endpoint({ route: 'GET /openapi.json', summary: 'This description', who: 'public', reply: objectSchema })
  openApi(): JsonObject {
    return this.api.document;
  }
}
