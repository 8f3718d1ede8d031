import { Controller, Param, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Notifier } from '@app/notifications';
import { Refusal } from '@app/protocol';
import { Endpoint } from '../http/endpoint.js';
import { MAX_BODY_BYTES } from '../http/middleware.js';
import { chunksOf } from '../http/uploads.js';

/** With the very bytes that the platform signed. */
async function asWebRequest(request: Request): Promise<globalThis.Request> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(request)) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new Refusal('too_large', `The body is over ${MAX_BODY_BYTES} bytes.`);
    chunks.push(chunk);
  }
  const headers = Object.entries(request.headersDistinct).map(([name, values = []]): [string, string] => [
    name,
    values.join(', '),
  ]);
  return new globalThis.Request(new URL(request.url, 'http://localhost'), {
    method: 'POST',
    headers,
    body: Buffer.concat(chunks),
  });
}

@Controller()
export class ClicksController {
  constructor(private readonly notifier: Notifier) {}

  @Endpoint('POST /v1/notify/:adapter')
  async receive(@Param('adapter') adapter: string, @Res() response: Response): Promise<void> {
    const answer = await this.notifier.chat.receive(adapter, await asWebRequest(response.req));
    response
      .status(answer.status)
      .type(answer.headers.get('content-type') ?? 'text/plain')
      .send(await answer.text());
  }
}
