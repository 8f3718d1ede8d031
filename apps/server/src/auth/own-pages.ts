import type { IncomingHttpHeaders } from 'node:http';
import { Inject, Injectable } from '@nestjs/common';
import type { Request } from 'express';
import type { Settings } from '@app/config';
import { CSRF_HEADER, Refusal } from '@app/protocol';
import { MOUNT_PATH, SETTINGS } from '../core.module.js';

/** Tells our pages from other sites. SameSite lets a cookie go to a sibling domain or another port, so the origin is checked. */
@Injectable()
export class OwnPages {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(MOUNT_PATH) private readonly mountPath: string,
  ) {}

  /** Where the pages are for the browser that sent these headers. Undefined unless one of them sent them. */
  baseUrlOf(headers: IncomingHttpHeaders): string | undefined {
    const { publicUrl, auth } = this.settings;
    const { origin = '' } = headers;
    if (publicUrl && new URL(publicUrl).origin === origin) return publicUrl;
    const forwarded = auth.proxies > 0 ? [headers['x-forwarded-host']].flat()[0]?.split(',')[0]?.trim() : undefined;
    return URL.canParse(origin) && new URL(origin).host === (forwarded ?? headers.host)
      ? origin + this.mountPath
      : undefined;
  }

  requireOrigin(headers: IncomingHttpHeaders): string {
    const baseUrl = this.baseUrlOf(headers);
    if (baseUrl) return baseUrl;
    throw new Refusal(
      'forbidden',
      "A cookie works only from this server's own pages. Other programs send a key or a token.",
    );
  }

  /** Refuses a request that did not come from one of our pages, and gives their base URL. */
  requirePage({ headers }: Request): string {
    if (!headers[CSRF_HEADER])
      throw new Refusal('forbidden', `A request that uses a cookie needs the ${CSRF_HEADER} header.`);
    return this.requireOrigin(headers);
  }
}
