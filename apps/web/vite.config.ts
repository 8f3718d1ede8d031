import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { MessageCircle, X } from 'lucide-react';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { build, defineConfig, type Plugin } from 'vite';
import { lightFont } from './light-font.js';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const alias = {
  '@app/client': here('../../libs/client/src/index.ts'),
  '@app/messages': here('../../libs/messages/src/index.ts'),
  '@app/protocol': here('../../libs/protocol/src/index.ts'),
  '@app/react': here('../../libs/react/src/index.ts'),
};

/** The widget's script has no React, so it gets only the outlines of its icons. */
function pathsOf(icon: typeof X): string[] {
  return Array.from(renderToStaticMarkup(createElement(icon)).matchAll(/ d="([^"]+)"/g), ([, path = '']) => path);
}

/** Other sites load this with a plain script tag, so it is one file with a fixed name, and no module. */
const embedScript: Plugin = {
  name: 'embed-script',
  apply: 'build',
  async writeBundle({ dir: outDir }) {
    const lib = { entry: here('src/embed/embed.ts'), name: 'Countersign', fileName: () => 'embed.js' };
    await build({
      configFile: false,
      logLevel: 'warn',
      resolve: { alias },
      define: { ICONS: JSON.stringify({ open: pathsOf(MessageCircle), close: pathsOf(X) }) },
      build: {
        outDir,
        emptyOutDir: false,
        lib: { ...lib, formats: ['iife'] },
        // Or importing one name from a library's index would bring in socket.io and the message parser.
        rolldownOptions: { treeshake: { moduleSideEffects: false } },
      },
    });
  },
};

export default defineConfig({
  // The server may be under any path.
  base: './',
  plugins: [react(), lightFont, embedScript],
  resolve: { alias },
  build: {
    outDir: here('../../dist/web'),
    emptyOutDir: true,
    license: { fileName: 'assets/licences.md' },
    rolldownOptions: {
      input: { chat: here('index.html'), console: here('console.html'), docs: here('docs.html') },
      // Or one word from the protocol's index would bring all of its schemas, and zod, into the chat.
      treeshake: { moduleSideEffects: [{ test: /libs[\\/]protocol[\\/]/, sideEffects: false }] },
      output: {
        codeSplitting: {
          groups: [
            // React changes less often than the pages do, so it stays cached across upgrades.
            { name: 'react', test: /node_modules\/react(-dom)?\// },
            // In one file with zod, its setting is in force before any other file makes a schema.
            { name: 'zod', test: /node_modules\/zod\/|zod-without-eval/ },
          ],
        },
      },
    },
  },
});
