/** What each part may import, besides itself and packages. */
const MAY_IMPORT = {
  'libs/protocol': [],
  'libs/config': ['libs/protocol'],
  'libs/store': ['libs/protocol'],
  'libs/engine': ['libs/protocol', 'libs/config', 'libs/store'],
  'libs/evals': ['libs/protocol', 'libs/config', 'libs/store', 'libs/engine'],
  'libs/client': ['libs/protocol'],
  'apps/server': ['libs/protocol', 'libs/config', 'libs/store', 'libs/engine', 'libs/evals'],
  'apps/cli': [
    'libs/protocol',
    'libs/config',
    'libs/store',
    'libs/engine',
    'libs/evals',
    'libs/client',
    'apps/server/src/(index|environment).ts',
  ],
  'apps/web': ['libs/protocol', 'libs/client'],
  examples: ['apps/server/src/public.ts', 'libs/(client|evals)/src/public.ts'],
};

const TESTS = '\\.test\\.tsx?$';
const packages = (...names) => `(^|/)node_modules/(${names.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    ...Object.entries(MAY_IMPORT).map(([part, allowed]) =>
      forbid(
        `imports-of-${part.replace('/', '-')}`,
        { path: `^${part}/`, pathNot: TESTS },
        { path: '^(apps|libs|examples|e2e|bench|dist)/', pathNot: [part, ...allowed].map((path) => `^${path}`) },
      ),
    ),
    forbid(
      'sql-only-in-store',
      { pathNot: ['^libs/store/', '^e2e/', TESTS] },
      { path: packages('pg', 'pg-boss', 'typeorm') },
    ),
    forbid('engine-knows-no-http', { path: '^libs/' }, { path: packages('@nestjs', 'express', 'socket\\.io') }),
    forbid('client-knows-no-react', { path: '^libs/' }, { path: packages('react') }),
    forbid(
      'safe-in-a-browser',
      { path: '^(libs/(protocol|client)|apps/web)/src/', pathNot: TESTS },
      { dependencyTypes: ['core'] },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
  },
};
