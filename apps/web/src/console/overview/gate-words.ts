import { type Gate, type GraphTool, listOf } from '@app/protocol';

/** What the gates may do to a call, other than let it through. */
export function stopsOf({ gates, needsApproval = 'never' }: Pick<GraphTool, 'gates'> & Partial<GraphTool>): string {
  const actions = gates.map(({ action }) => action).filter((action) => action !== 'allow');
  if (needsApproval !== 'never' && gates.every(({ when }) => when !== null)) actions.push('review');
  return [...new Set(actions)].join(', ');
}

export function termsOf({ action, when, roles, approvals }: Gate): string {
  const condition = when === 'function' ? 'when its function says so' : when && `when ${when}`;
  const quorum = action === 'review' && approvals > 1 && `${approvals} reviewers`;
  const role = roles.length > 0 && `the ${listOf(roles, 'disjunction')} role`;
  return [condition, quorum, role].filter(Boolean).join(' · ');
}
