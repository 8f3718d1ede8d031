import type { Checklist, JsonObject } from '@app/protocol';
import type { CallRow, Draft, Plan, SessionState } from '@app/store';
import { appendNotice } from '../../state/history.js';
import { noticeItem } from '../../state/notice-items.js';

/** An index. It is -1 once every step is done. */
export const currentStep = (plan: Plan): number => plan.steps.findIndex(({ result }) => result === null);

export function planOf(state: SessionState, agent: string): Plan | undefined {
  return state.session.plans.find((plan) => plan.agent === agent);
}

export function activePlanOf(state: SessionState, agent: string): Plan | undefined {
  const plan = planOf(state, agent);
  return plan?.stoppedIn === null ? plan : undefined;
}

function checklistOf(plan: Plan): Checklist {
  const current = currentStep(plan);
  const status = current < 0 ? 'done' : plan.stoppedIn === null ? 'active' : 'stopped';
  const steps = plan.steps.map(({ title, check, result }, index): Checklist['steps'][number] => ({
    title,
    status: result !== null ? 'done' : index === current && status === 'active' ? 'active' : 'pending',
    checked: check !== null,
  }));
  return { agent: plan.agent, goal: plan.goal, status, steps };
}

/** Makes it its agent's plan. One that is done is not kept: its event has it. `note` is for staff. */
export function storePlan(draft: Draft, plan: Plan, note?: string): void {
  const others = draft.session.plans.filter(({ agent }) => agent !== plan.agent);
  draft.session.plans = currentStep(plan) < 0 ? others : [...others, plan];
  draft.emit('plan.updated', { ...checklistOf(plan), note });
}

export function dropPlans(draft: Draft): void {
  const active = draft.session.plans.filter(({ stoppedIn }) => stoppedIn === null);
  for (const plan of active) draft.emit('plan.updated', checklistOf({ ...plan, stoppedIn: '' }));
  if (active.length > 0) appendNotice(draft, noticeItem({ type: 'plan_dropped', why: 'The work was cancelled.' }));
  draft.session.plans = [];
}

/** As a model is shown it. */
export function planData(plan: Plan): { type: string } & JsonObject {
  const steps = plan.steps.map(({ title, check, result }, index) => ({
    step: index + 1,
    title,
    check: check ?? undefined,
    done: result ?? undefined,
  }));
  return { type: 'plan', goal: plan.goal, steps, currentStep: currentStep(plan) + 1 };
}

/** Why this call may not work on, or finish, the step that it names. */
export function objectionToStep(state: SessionState, call: CallRow): string | undefined {
  const plan = activePlanOf(state, call.agent);
  if (!plan) return 'there is no plan under way. Call make_plan first.';
  const current = currentStep(plan) + 1;
  if (call.arguments?.step !== current) return `steps are taken in order, and the current one is ${current}.`;
  const open = state.calls.find(
    ({ id, status, createdAt }) =>
      id !== call.id && !['proposed', 'settled'].includes(status) && createdAt >= plan.movedAt,
  );
  return open && `the step's call of ${open.tool} has not ended. You will be told its outcome.`;
}
