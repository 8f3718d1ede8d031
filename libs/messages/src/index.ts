export { CATALOGUES } from './built-in.js';
export { type Catalogue, en, isMessageKey, type MessageKey } from './catalogues/en.js';
export { placeholdersOf, problemWith } from './check.js';
export { compile, type Values } from './format.js';
export { directionOf, lineageOf, nearestLanguage } from './languages.js';
export type { Launcher, LauncherLines } from './launcher.js';
