import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  plugins: [react()],
  resolve: {
    alias: {
      '@app/client': here('../../libs/client/src/index.ts'),
      '@app/protocol': here('../../libs/protocol/src/index.ts'),
    },
  },
  build: {
    outDir: here('../../dist/web'),
    emptyOutDir: true,
    rolldownOptions: {
      input: { chat: here('index.html'), console: here('console.html') },
      // React changes less often than the pages do, so it stays cached across upgrades.
      output: { codeSplitting: { groups: [{ name: 'react', test: /node_modules\/react(-dom)?\// }] } },
    },
  },
});
