export { Tokens } from '../../../libs/identity/src/tokens/tokens.js';
export { createLog } from './log.js';
export { type NodeRole, type RunningServer, type ServerOptions, startServer } from './server.js';
export { liveRuntime } from './runtime.js';
