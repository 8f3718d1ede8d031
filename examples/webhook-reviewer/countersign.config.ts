import { defineConfig } from 'countersign';
import desk from '../desk/countersign.config.js';

const { WEBHOOK_SECRET, REVIEWER_PORT } = process.env;
if (!WEBHOOK_SECRET) throw new Error('Set WEBHOOK_SECRET to "whsec_" followed by 32 random bytes in base64.');

export default defineConfig({
  ...desk,
  webhooks: [
    { url: `http://127.0.0.1:${REVIEWER_PORT || 4000}/`, secret: WEBHOOK_SECRET, events: ['approval.requested'] },
  ],
});
