import { apiAt } from '../support/api.js';

/** Keeps cookies, and sends what one of the server's own pages would. */
export class Browser {
  readonly cookies = new Map<string, string>();
  lastSetCookies: string[] = [];

  constructor(private readonly url: string) {}

  get headers(): Record<string, string> {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    return { cookie, origin: this.url, 'x-countersign-csrf': '1' };
  }

  keep({ headers }: { headers: Headers }): void {
    this.lastSetCookies = headers.getSetCookie();
    for (const line of this.lastSetCookies) {
      const [, name = '', value = ''] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      this.cookies.set(name, value);
    }
  }

  async request(method: string, route: string, body?: unknown, headers: Record<string, string> = {}) {
    const reply = await apiAt(this.url, undefined, { ...this.headers, ...headers }).request(method, route, body);
    this.keep(reply);
    return reply;
  }

  async status(...args: Parameters<Browser['request']>): Promise<number> {
    return (await this.request(...args)).status;
  }
}
