const CORE = ['libs/protocol', 'libs/config', 'libs/store', 'libs/engine/src/index.ts'];
const OUTER = ['libs/identity', 'libs/reporting', 'libs/notifications', 'libs/evals'];

/** The engine's folders. Each imports only those before it. */
const LAYERS = ['base', 'sdk', 'state', 'agents', 'models', 'runtime', 'gate', 'features', 'loop', 'services'];

/** What each part may import, besides itself and packages. */
const MAY_IMPORT = {
  'libs/protocol': [],
  'libs/messages': [],
  'libs/config': ['libs/protocol', 'libs/messages'],
  'libs/store': ['libs/protocol'],
  'libs/engine': ['libs/protocol', 'libs/config', 'libs/store'],
  ...Object.fromEntries(OUTER.map((library) => [library, CORE])),
  'libs/notifications': [...CORE, 'libs/messages'],
  'libs/client': ['libs/protocol'],
  'libs/react': ['libs/protocol', 'libs/client/src/index.ts'],
  'apps/server': [...CORE, ...OUTER, 'libs/messages'],
  'apps/cli': [...CORE, ...OUTER, 'libs/client', 'apps/server/src/(index|environment).ts'],
  'apps/web': ['libs/protocol', 'libs/messages', 'libs/client', 'libs/react'],
  examples: ['apps/server/src/(public|nest).ts', 'libs/(client|evals)/src/public.ts', 'libs/react/src/index.ts'],
};

const packages = (...names) => `(^|/)node_modules/(${names.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    { ...forbid('no-rings-of-folders', {}, { circular: true }), scope: 'folder' },
    ...Object.entries(MAY_IMPORT).map(([part, allowed]) =>
      forbid(
        `imports-of-${part.replace('/', '-')}`,
        { path: `^${part}/` },
        { path: '^(apps|libs|examples|e2e|bench|dist)/', pathNot: [part, ...allowed].map((path) => `^${path}`) },
      ),
    ),
    ...LAYERS.slice(0, -1).map((layer, index) =>
      forbid(
        `layer-${layer}`,
        { path: `^libs/engine/src/${layer}/` },
        { path: `^libs/engine/src/(${LAYERS.slice(index + 1).join('|')})/` },
      ),
    ),
    forbid(
      'engine-has-only-layers',
      {},
      { path: '^libs/engine/src/', pathNot: `^libs/engine/src/(index\\.ts$|(${LAYERS.join('|')})/)` },
    ),
    forbid(
      'loop-names-no-capability',
      { path: '^libs/engine/src/loop/' },
      { path: '^libs/engine/src/features/', pathNot: '/workflows/' },
    ),
    forbid(
      'sql-only-in-store',
      { pathNot: '^(libs/store|examples/nest-app)/' },
      { path: packages('pg', 'pg-boss', 'typeorm') },
    ),
    forbid('engine-knows-no-http', { path: '^libs/' }, { path: packages('@nestjs', 'express', 'socket\\.io') }),
    forbid('client-knows-no-react', { path: '^libs/(?!react/)' }, { path: packages('react') }),
    forbid(
      'safe-in-a-browser',
      { path: '^(libs/(protocol|messages|client|react)|apps/web)/src/' },
      { dependencyTypes: ['core'] },
    ),
  ],
  options: {
    exclude: { path: '(\\.test|-spec)\\.tsx?$' },
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
};
