/* The commands that can take a Nest app's config. They are built for both module systems, as the app may use either. */
export { doctor } from './commands/doctor.js';
export { runEval } from './commands/eval.js';
export { policyTest } from './commands/policy-test.js';
