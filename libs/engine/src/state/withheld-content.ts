import type { ApprovalRow, Draft } from '@app/store';
import { settleCall } from './calls.js';
import { callById } from './select.js';
import { notices } from './notices.js';

/* What becomes of text that a guardrail sent to review. */

export function releaseContent(draft: Draft, approval: ApprovalRow): void {
  const { session } = draft;
  const call = callById(draft, approval.callId);
  const message = draft.messages.find(({ id }) => id === approval.withheld?.messageId);
  if (call?.result) settleCall(draft, call, call.result.isError ? 'error' : 'ok', call.result);
  if (message) Object.assign(message, { status: session.operator ? 'held' : 'queued', cleared: true });
  if (approval.withheld?.seam === 'output' && approval.withheld.messageId) {
    const { messageId, text } = approval.withheld;
    const seq = draft.emit('message.assistant', { messageId, text, agent: approval.agent });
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

export function dropContent(draft: Draft, approval: ApprovalRow, reason: string): void {
  const call = callById(draft, approval.callId);
  const message = draft.messages.find(({ id }) => id === approval.withheld?.messageId);
  const isError = Boolean(call?.result?.isError);
  if (call)
    settleCall(draft, call, isError ? 'error' : 'output_blocked', { text: notices.outputBlocked(reason, isError) });
  if (message) Object.assign(message, { status: 'blocked', text: '' });
}
