import { defineConfig } from 'countersign';
import desk from './desk.config.js';

// #region production
export default defineConfig({
  ...desk,
  app: 'shop-support',
  publicUrl: 'https://desk.example',
  auth: { proxies: 1 },
  provider: { model: 'your-model', fallback: { model: 'your-other-model' } },
  prices: { 'your-model': { input: 2, output: 8 }, 'your-other-model': { input: 3, output: 15 } },
  limits: { maxCost: 0.5, costPerDay: 5 },
  askForPersonOnFailure: true,
  retention: '365d',
});
// #endregion
