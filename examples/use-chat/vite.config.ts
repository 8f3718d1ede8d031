import { defineConfig } from 'vite';

// The page and the API share an origin, as they would behind your own proxy.
export default defineConfig({
  server: { proxy: { '/v1': process.env.COUNTERSIGN_URL ?? 'http://127.0.0.1:3000' } },
});
