import { createRoot } from 'react-dom/client';
import { Client } from 'countersign/client';
import { Queue } from './queue.js';
import { openOutbox, Support } from './support.js';

/** Both sides on one page, to try them out. In a real app each person has only their own token. */
export async function show(url: string, tokens: { customer: string; reviewer: string }): Promise<void> {
  const outbox = await openOutbox(new Client({ url, token: tokens.customer }));
  createRoot(document.body.appendChild(document.createElement('main'))).render(
    <>
      <Support outbox={outbox} order="A-1042" />
      <Queue client={new Client({ url, token: tokens.reviewer })} />
    </>,
  );
}
