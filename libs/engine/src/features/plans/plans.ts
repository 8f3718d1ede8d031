import type { CallRow, SessionState } from '@app/store';
import type { Capability } from '../../runtime/capability.js';
import type { Item } from '../../sdk/items.js';
import { noticeItem } from '../../state/notice-items.js';
import { PLAN_TOOLS, planTools } from './definitions.js';
import { finishStep, makePlan, stopPlan } from './plan-tools.js';
import { activePlanOf, dropPlans, objectionToStep, planData } from './plan.js';
import { planNotices } from './shown-plan.js';

function notesForStep(state: SessionState, call: CallRow): Item[] {
  const plan = activePlanOf(state, call.agent);
  return plan ? [noticeItem(planData(plan))] : [];
}

/** A task's steps, taken in order. */
export const plans: Capability = {
  toolsFor(agent, settings) {
    const plan = settings.agents.get(agent.name)?.plan;
    return plan ? planTools(plan) : [];
  },
  tools: {
    make_plan: { isLocal: true, serve: makePlan },
    finish_step: {
      isLocal: true,
      serve: (resolved, args) => finishStep(resolved, PLAN_TOOLS.finish_step.parameters.parse(args).result),
    },
    run_step: { inner: { objection: objectionToStep, notes: notesForStep, finish: finishStep } },
    stop_plan: { isLocal: true, serve: stopPlan },
  },
  notesFor: ({ runtime, state }, run, entries) =>
    planNotices(entries, activePlanOf(state, runtime.graph.currentName(run.agent))),
  onCancel: dropPlans,
};
