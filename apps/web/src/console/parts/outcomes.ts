import type { Action, Label, Run } from '@app/protocol';

export const ACTIONS: Record<Action, Label> = {
  allow: ['Allow', 'good'],
  deny: ['Deny', 'bad'],
  confirm: ['Confirm', 'info'],
  review: ['Review', 'warn'],
};

export const RUN_STATUSES: Record<Run['status'], Label> = {
  running: ['Running', 'info'],
  waiting: ['Waiting', 'warn'],
  completed: ['Completed', 'good'],
  failed: ['Failed', 'bad'],
  cancelled: ['Cancelled', 'neutral'],
};
