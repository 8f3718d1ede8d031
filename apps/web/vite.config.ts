import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { build, defineConfig, type Plugin } from 'vite';
import { lightFont } from './light-font.js';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Other sites load this with a plain script tag, so it is one file with a fixed name, and no module. */
const embedScript: Plugin = {
  name: 'embed-script',
  apply: 'build',
  async writeBundle({ dir: outDir }) {
    const lib = { entry: here('src/embed/embed.ts'), name: 'Countersign', fileName: () => 'embed.js' };
    await build({
      configFile: false,
      logLevel: 'warn',
      build: { outDir, emptyOutDir: false, lib: { ...lib, formats: ['iife'] } },
    });
  },
};

export default defineConfig({
  // The server may be under any path.
  base: './',
  plugins: [react(), lightFont, embedScript],
  resolve: {
    alias: {
      '@app/client': here('../../libs/client/src/index.ts'),
      '@app/messages': here('../../libs/messages/src/index.ts'),
      '@app/protocol': here('../../libs/protocol/src/index.ts'),
    },
  },
  build: {
    outDir: here('../../dist/web'),
    emptyOutDir: true,
    license: { fileName: 'assets/licences.md' },
    rolldownOptions: {
      input: { chat: here('index.html'), console: here('console.html'), docs: here('docs.html') },
      // React changes less often than the pages do, so it stays cached across upgrades.
      output: { codeSplitting: { groups: [{ name: 'react', test: /node_modules\/react(-dom)?\// }] } },
    },
  },
});
