import type { Action, Outcome, Run } from '@app/protocol';
import type { Label } from './badge.js';

export const OUTCOMES: Record<Outcome, Label> = {
  ok: ['Ran', 'good'],
  error: ['Ran and failed', 'bad'],
  check_failed: ['Ran, but failed its check', 'bad'],
  output_blocked: ['Ran; its output was blocked', 'warn'],
  stopped: ['Stopped while it ran', 'neutral'],
  unknown: ['May have run', 'warn'],
  answered: ['Not run: a reviewer answered', 'neutral'],
  marked_done: ['Marked as done', 'good'],
  marked_failed: ['Marked as failed', 'bad'],
  invalid: ['Not run: invalid arguments', 'neutral'],
  blocked: ['Not run: blocked by a guardrail', 'neutral'],
  denied: ['Not run: denied by policy', 'neutral'],
  duplicate: ['Not run: a repeat', 'neutral'],
  rejected: ['Not run: rejected', 'neutral'],
  expired: ['Not run: expired', 'neutral'],
  withdrawn: ['Not run: withdrawn', 'neutral'],
  stale: ['Not run: out of date', 'neutral'],
  unavailable: ['Not run: unavailable', 'neutral'],
  cancelled: ['Not run: cancelled', 'neutral'],
};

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
