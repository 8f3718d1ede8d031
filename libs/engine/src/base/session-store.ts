import type { Store } from '@app/store';

/**
 * All that the agent loop reads and writes. An outage is a `DatabaseUnavailable`.
 * A dry run has one of its own, in memory, so that nothing can leave it.
 */
export interface SessionStore {
  journal: Pick<Store['journal'], 'create' | 'commit' | 'history' | 'load'>;
  sessions: Pick<Store['sessions'], 'find' | 'dailyUsage'>;
  calls: Pick<Store['calls'], 'list' | 'pick' | 'sameAs'>;
  approvals: Pick<Store['approvals'], 'decidedOn'>;
  events: Pick<Store['events'], 'latest'>;

  files: Pick<Store['files'], 'read'>;
  holds: Pick<Store['holds'], 'list'>;
  memories: Pick<
    Store['memories'],
    'add' | 'pick' | 'remove' | 'matchingWords' | 'leastEmbedded' | 'nearest' | 'setEmbedding'
  >;
}
