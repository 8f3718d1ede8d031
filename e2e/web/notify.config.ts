import { defineConfig } from 'countersign';
import shop from './shop.config.js';

export default defineConfig({
  ...shop,
  publicUrl: process.env.PUBLIC_URL,
  notify: {
    email: { url: String(process.env.SMTP_URL), from: 'desk@desk.example', digestAfter: '0.1s' },
    callback: { send: () => Promise.reject(new Error('The <b>pager</b> is down.')) },
  },
});
