import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

/** A message that starts with this is answered at a hosted model's pace. */
export const PACED = 'paced';
export const FIRST_TOKEN_MS = 600;
const CHUNK_MS = 20;

export async function sendPaced(response: ServerResponse, events: object[]): Promise<void> {
  await sleep(FIRST_TOKEN_MS);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) {
    const line = `data: ${JSON.stringify(event)}\n\n`;
    response.write(line);
    if (/"content":"[^"]/.test(line)) await sleep(CHUNK_MS);
  }
  response.end();
}
