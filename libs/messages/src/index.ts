export { type Catalogue, en, isMessageKey, type MessageKey } from './catalogues/en.js';
export { compile, type Values } from './format.js';
