export * from './ask-for-person.js';
export * from './config.js';
export * from './config-error.js';
export * from './duration.js';
export * from './guardrail.js';
export * from './load.js';
export * from './settings.js';
