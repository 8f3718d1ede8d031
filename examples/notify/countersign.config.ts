// #region slack
import { createSlackAdapter } from '@chat-adapter/slack';
import { defineConfig } from 'countersign';
// #endregion
import desk from '../starter/countersign.config.js';

declare function sendSms(phone: string, text: string, idempotencyKey: string): Promise<void>;

// #region slack
const slack = createSlackAdapter({
  botToken: process.env.SLACK_BOT_TOKEN,
  signingSecret: process.env.SLACK_SIGNING_SECRET,
});

export default defineConfig({
  ...desk,
  publicUrl: 'https://desk.example',
  notify: { chat: [{ adapter: slack, channel: 'C0123ABC' }] },
});
// #endregion

export const byTeam = defineConfig({
  ...desk,
  // #region targets
  notify: {
    chat: [
      { adapter: slack, channel: 'C0SUPPORT', rules: ['refund'] },
      { adapter: slack, channel: 'C0FINANCE', roles: ['finance', 'manager'] },
      { adapter: slack, channel: 'C0EVERYONE', hide: ['arguments', 'customer'] },
    ],
  },
  // #endregion
});

export const byMail = defineConfig({
  ...desk,
  // #region email
  publicUrl: 'https://desk.example',
  notify: {
    email: { url: 'smtps://desk:password@mail.example', from: 'Support <desk@desk.example>' },
    customerUrl: ({ sessionId }) => `https://shop.example/help?conversation=${sessionId}`,
  },
  // #endregion
});

export const bySms = defineConfig({
  ...desk,
  // #region callback
  notify: {
    callback: {
      async send({ id, type, text, url }) {
        if (type === 'card.escalated') await sendSms('+12025550143', `${text} ${url}`, id);
      },
    },
  },
  // #endregion
});
