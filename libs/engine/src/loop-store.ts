import type { Store } from '@app/store';

/** All that the agent loop reads and writes. A rehearsal has one of its own, in memory, so that nothing can leave it. */
export interface LoopStore {
  journal: Pick<Store['journal'], 'create' | 'commit' | 'history' | 'load'>;
  sessions: Pick<Store['sessions'], 'find' | 'dailyUsage'>;
  calls: Pick<Store['calls'], 'list' | 'pick' | 'sameAs'>;
  approvals: Pick<Store['approvals'], 'decidedOn'>;
  events: Pick<Store['events'], 'latest'>;
  accounts: Pick<Store['accounts'], 'find'>;
  credentials: Pick<Store['credentials'], 'isRevoked'>;
  holds: Pick<Store['holds'], 'tools'>;
  memories: Pick<
    Store['memories'],
    'add' | 'pick' | 'remove' | 'matchingWords' | 'leastEmbedded' | 'nearest' | 'setEmbedding'
  >;
}
