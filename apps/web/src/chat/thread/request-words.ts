import type { CardEntry } from '@app/client';
import type { MessageKey } from '@app/messages';
import type { Approval, Outcome } from '@app/protocol';
import type { Language } from '../../shared/language.js';

export function subjectOf(card: Approval, { t, agentName, toolName }: Language): string {
  const { kind, tool, target, summary, preview } = card;
  if (kind === 'content') return t('card.message');
  const name = target ? t('card.transfer', { agent: agentName(target) }) : tool && toolName(tool);
  return summary || preview?.summary || name || t('card.request');
}

export function waitOf({ kind }: Approval): MessageKey {
  if (kind === 'unknown_outcome') return 'card.waitUnknown';
  return kind === 'content' ? 'card.waitContent' : 'card.waitReview';
}

const AS_DECIDED: Outcome[] = ['ok', 'marked_done', 'output_blocked'];

const RESULTS: Partial<Record<Outcome, MessageKey>> = {
  error: 'card.failed',
  check_failed: 'card.failed',
  marked_failed: 'card.failed',
  stopped: 'card.stopped',
  unknown: 'card.checking',
};

/** It never says "done": a tool that ran may have answered with a refusal, which the agent then explains. */
export function endingOf(
  { status, outcome }: CardEntry,
  { action, kind, execution }: Approval,
  { t }: Language,
): string {
  switch (status) {
    case 'approved': {
      if (kind === 'unknown_outcome' && !outcome) return t('card.retried');
      if (action === 'review' && execution.needsConfirmation && !outcome) return t('card.approvedByStaff');
      const decision = t(action === 'confirm' ? 'card.confirmed' : 'card.approved');
      return !outcome || AS_DECIDED.includes(outcome) ? decision : t(RESULTS[outcome] ?? 'card.notRun', { decision });
    }
    case 'rejected':
      return t(action === 'confirm' ? 'card.declined' : 'card.rejected');
    case 'pending':
      return t('list.waiting');
    default:
      return t(`card.${status}`);
  }
}
