export { Tokens } from './auth/tokens.js';
export { createLog } from './log.js';
export { type NodeRole, type RunningServer, type ServerOptions, startServer } from './server.js';
