// Makes the CommonJS build from the ES modules. A CommonJS app loads the SDK's CommonJS build, and we must share it.
import { isAbsolute } from 'node:path';
import { build } from 'rolldown';

/** Rolldown takes every package for CommonJS, whose exports are the default one. Some are ES modules, with their own. */
const defaultExports = {
  name: 'default-exports',
  renderChunk: (code) => code.replaceAll(/(__toESM\(.+?), 1\)/g, '$1)'),
};

/** CommonJS has no top-level `await`. The ES modules cannot `require` instead: under tsx that loads a second copy. */
const sdkInternals = {
  name: 'sdk-internals',
  transform: {
    filter: { id: /sdk[\\/]internals\.js$/ },
    handler: (code) =>
      code
        .replace('${file}.mjs', '${file}.js')
        .replace(/import\(.*?\.href\)/, 'require(path)')
        .replaceAll(/\b(async|await) /g, ''),
  },
};

/** The Chat SDK is an ES module that `require` cannot even find. */
const chatSdk = {
  name: 'chat-sdk',
  renderChunk: (code) =>
    code.replace(/Promise\.resolve\(\)\.then\(\(\) => [^\n]*?require\("chat"\)\)*\)(?=\)\.Chat)/, 'import("chat")'),
};

await build({
  input: {
    index: 'dist/apps/server/src/public.js',
    nest: 'dist/apps/server/src/nest.js',
    testing: 'dist/libs/evals/src/public.js',
    checks: 'dist/apps/cli/src/checks.js',
  },
  plugins: [defaultExports, chatSdk, sdkInternals],
  platform: 'node',
  external: (id) => !id.startsWith('.') && !isAbsolute(id),
  output: {
    dir: 'dist/cjs',
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name]-[hash].cjs',
    // Or a package that is imported late would come in its other build.
    dynamicImportInCjs: false,
    // Nest and TypeORM go by the names of classes.
    keepNames: true,
  },
});
