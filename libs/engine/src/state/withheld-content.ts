import type { ApprovalRow, Draft } from '@app/store';
import { settleCall } from './calls.js';
import { callById } from './select.js';
import { told } from './told.js';

/* What becomes of text that a guardrail sent to review. */

export function releaseContent(draft: Draft, card: ApprovalRow): void {
  const { session } = draft;
  const call = callById(draft, card.callId);
  const message = draft.messages.find(({ id }) => id === card.withheld?.messageId);
  if (call?.result) settleCall(draft, call, call.result.isError ? 'error' : 'ok', call.result);
  if (message) Object.assign(message, { status: session.operator ? 'held' : 'queued', cleared: true });
  if (card.withheld?.seam === 'output' && card.withheld.messageId) {
    const { messageId, text } = card.withheld;
    const seq = draft.emit('message.assistant', { messageId, text, agent: card.agent });
    draft.messages.push({
      id: messageId,
      sessionId: session.id,
      seq,
      role: 'assistant',
      text,
      status: 'held',
      cleared: true,
    });
  }
}

export function dropContent(draft: Draft, card: ApprovalRow, reason: string): void {
  const call = callById(draft, card.callId);
  const message = draft.messages.find(({ id }) => id === card.withheld?.messageId);
  const isError = Boolean(call?.result?.isError);
  if (call)
    settleCall(draft, call, isError ? 'error' : 'output_blocked', { text: told.outputBlocked(reason, isError) });
  if (message) Object.assign(message, { status: 'blocked', text: '' });
}
