export { createLog } from './log.js';
export type { NodeRole } from './node.js';
export { liveRuntime } from './runtime.js';
export { type RunningServer, startServer } from './standalone/start-server.js';
export { MOUNT, type Mount } from './mount/options.js';
