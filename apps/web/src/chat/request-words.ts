import type { CardEntry } from '@app/client';
import type { Approval, Outcome } from '@app/protocol';
import { asLabel } from '../shared/text/words.js';

export function subjectOf({ kind, tool, target, preview }: Approval): string {
  if (kind === 'content') return 'A message';
  return preview?.summary ?? (target ? `Transfer to ${target}` : asLabel(tool ?? 'request'));
}

export function waitOf({ kind }: Approval): string {
  if (kind === 'unknown_outcome') return 'We do not know yet whether this went through. A person will check.';
  if (kind === 'content') return 'It is held until a person has read it. You can keep writing meanwhile.';
  return 'This has not been done yet. You can keep writing meanwhile.';
}

const RESULTS: Partial<Record<Outcome, string>> = {
  ok: '',
  marked_done: '',
  output_blocked: '',
  error: ', but it failed',
  check_failed: ', but it failed',
  marked_failed: ', but it failed',
  stopped: ', but stopped',
  unknown: ', and being checked',
};

/** It never says "done": a tool that ran may have answered with a refusal, which the agent then explains. */
export function endingOf({ status, outcome }: CardEntry, { action, kind, execution }: Approval): string {
  switch (status) {
    case 'approved': {
      if (kind === 'unknown_outcome' && !outcome) return 'Staff chose to try again';
      if (action === 'review' && execution.needsConfirmation && !outcome) return 'Approved by staff';
      const word = action === 'confirm' ? 'Confirmed' : 'Approved';
      return outcome ? `${word}${RESULTS[outcome] ?? ', but not carried out'}` : word;
    }
    case 'rejected':
      return action === 'confirm' ? 'Declined' : 'Not approved';
    case 'answered':
      return 'Handled by staff';
    case 'expired':
      return 'Expired without a decision';
    case 'stale':
      return 'Out of date';
    default:
      return asLabel(status);
  }
}
