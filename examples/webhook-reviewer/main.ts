// An outside system that settles small refunds and leaves the rest to people. From the root of a built checkout:
//
//   export WEBHOOK_SECRET="whsec_$(openssl rand -base64 32)"
//   export REVIEWER_TOKEN="$(npx countersign token refund-checker --roles reviewer)"
//   npx jiti examples/webhook-reviewer/main.ts &
//   npm start -- --config examples/webhook-reviewer/countersign.config.ts
import { once } from 'node:events';
import { createReceiver } from './receiver.js';

const { WEBHOOK_SECRET, REVIEWER_TOKEN, COUNTERSIGN_URL, REVIEWER_PORT } = process.env;
if (!WEBHOOK_SECRET || !REVIEWER_TOKEN) {
  console.error('Set WEBHOOK_SECRET as the server has it, and REVIEWER_TOKEN to a token with the reviewer role.');
  process.exit(1);
}

const port = Number(REVIEWER_PORT || 4000);
const platform = { url: COUNTERSIGN_URL || 'http://127.0.0.1:3000', token: REVIEWER_TOKEN };
await once(createReceiver(WEBHOOK_SECRET, platform).listen(port, '127.0.0.1'), 'listening');
console.log(`Waiting for cards at http://127.0.0.1:${port}`);
