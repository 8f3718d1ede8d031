import { FirstFormat1798156800000 } from './1798156800000-first-format.js';

/** The stored format, one step at a time. Add to this list; never edit a migration that has been released. */
export const migrations = [FirstFormat1798156800000];
