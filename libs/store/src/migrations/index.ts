import { FirstFormat1798156800000 } from './1798156800000-first-format.js';
import { Conversations1798588800000 } from './1798588800000-conversations.js';
import { Review1798592400000 } from './1798592400000-review.js';
import { Costs1798596000000 } from './1798596000000-costs.js';
import { Inbox1798599600000 } from './1798599600000-inbox.js';
import { Notifications1798603200000 } from './1798603200000-notifications.js';
import { Callers1798606800000 } from './1798606800000-callers.js';
import { Search1798612200000 } from './1798612200000-search.js';
import { Statistics1798675200000 } from './1798675200000-statistics.js';

/**
 * The stored format, one step at a time. Add to this list; never edit a migration that has been released.
 *
 * A step only adds tables, indexes, functions, triggers and columns that may be null. That is what lets older nodes go on during a deploy,
 * `import` take an older export, and a command read a database that has not been migrated.
 */
export const migrations = [
  FirstFormat1798156800000,
  Conversations1798588800000,
  Review1798592400000,
  Costs1798596000000,
  Inbox1798599600000,
  Notifications1798603200000,
  Callers1798606800000,
  Search1798612200000,
  Statistics1798675200000,
];
