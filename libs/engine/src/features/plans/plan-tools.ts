import type { PlanSettings } from '@app/config';
import { cleanText, type JsonObject } from '@app/protocol';
import type { Plan, PlanStep, SessionState } from '@app/store';
import { runChecks } from '../../gate/guardrails/goal-checks.js';
import { recordTrips } from '../../gate/guardrails/screening.js';
import { screenAnswer } from '../../gate/guardrails/stages.js';
import type { Served } from '../../runtime/effects.js';
import type { ResolvedCall } from '../../runtime/resolved-call.js';
import { mainRun } from '../../state/select.js';
import { MAX_PLAN_STEPS, PLAN_TOOLS } from './definitions.js';
import { activePlanOf, currentStep, objectionToStep, planOf, storePlan } from './plan.js';

const MAX_RESULT_LENGTH = 1000;

const refusal = (why: string): Served => ({ output: `Not done: ${why}` });

function whatNext(steps: PlanStep[], index: number): string {
  const step = steps[index];
  return step
    ? `Go on with step ${index + 1} of ${steps.length}: ${JSON.stringify(step.title)}.`
    : 'The plan is complete.';
}

function checksOf({ callbacks, callable }: ResolvedCall): PlanSettings['checks'] {
  return callbacks.runtime.settings.agents.get(callable.agent.name)?.plan?.checks ?? [];
}

/** A plan that was given up still binds until the customer has spoken, or giving up would be a way to drop a check. */
function bindingPlan(state: SessionState, agent: string): Plan | undefined {
  const plan = planOf(state, agent);
  const run = mainRun(state);
  const isReleased = plan?.stoppedIn && run?.messageId && run.id !== plan.stoppedIn;
  return isReleased ? undefined : plan;
}

function problemWith(steps: PlanStep[], before: PlanStep[], checks: PlanSettings['checks']): string | undefined {
  if (steps.length > MAX_PLAN_STEPS) return `a plan has at most ${MAX_PLAN_STEPS} steps, with those that are done.`;
  const unknown = steps.find(({ check, result }) => check && !result && !checks.some(({ name }) => name === check));
  if (unknown) return `there is no check named ${JSON.stringify(unknown.check)}.`;
  const bound = ({ title, check, result }: PlanStep): string => JSON.stringify([title, check, result]);
  const count = (among: PlanStep[], step: PlanStep): number => among.filter((one) => bound(one) === bound(step)).length;
  const lost = before.find((step) => step.check && count(steps, step) < count(before, step));
  if (lost) return `the step ${JSON.stringify(lost.title)} has the check ${lost.check}, so it must stay as it is.`;
  const missing = checks.find(({ name, required }) => required && !steps.some(({ check }) => check === name));
  return missing && `one of the steps must have the check ${missing.name}.`;
}

/** Runs the current step's check, and marks the step done if it passes. */
export async function finishStep(resolved: ResolvedCall, said: string): Promise<Served> {
  const { callbacks, runConfig, callable, call } = resolved;
  const objection = objectionToStep(callbacks.state, call);
  const plan = activePlanOf(callbacks.state, call.agent);
  const step = plan?.steps[currentStep(plan)];
  if (objection || !plan || !step) return refusal(objection ?? 'there is no plan under way.');

  const checks = checksOf(resolved).filter(({ name }) => name === step.check);
  if (step.check && checks.length === 0) return refusal(`its check ${step.check} no longer exists. Call stop_plan.`);
  const asked = { answer: said, output: said, request: step.title };
  const [failure] = await runChecks(
    { callbacks, runConfig, agent: callable.agent },
    callbacks.runtime.effects.readBack(checks) ?? [],
    asked,
  );
  if (failure) {
    return {
      ...refusal(`the step's check failed: ${failure.critique}`),
      change: (draft) =>
        void draft.emit('check.failed', { ...failure, agent: call.agent, answer: said, callId: call.id }),
    };
  }
  const index = currentStep(plan);
  const result = cleanText(said.slice(0, MAX_RESULT_LENGTH));
  const next = whatNext(plan.steps, index + 1);
  return {
    output: `Step ${index + 1} is done. ${next}${callable.name === 'run_step' ? `\n\n${said}` : ''}`,
    change(draft) {
      if (activePlanOf(draft, call.agent)?.movedAt !== plan.movedAt) return;
      storePlan(
        draft,
        { ...plan, steps: plan.steps.with(index, { ...step, result }), movedAt: call.createdAt },
        result,
      );
    },
  };
}

export async function makePlan(resolved: ResolvedCall, written: JsonObject): Promise<Served> {
  const args = PLAN_TOOLS.make_plan.parameters.parse(written);
  const { callbacks, runConfig, callable, call } = resolved;
  if (
    callbacks.state.calls.some(
      ({ tool, agent, status }) => tool === 'run_step' && agent === call.agent && status === 'delegated',
    )
  )
    return refusal('a step is under way. You will be told its outcome, and can change the plan then.');
  // The customer reads these lines, so they meet the guardrails on answers.
  const text = [args.goal, ...args.steps.map(({ title }) => title)].map((line) => line.replace(/\s+/g, ' ')).join('\n');
  const screening = await screenAnswer({ callbacks, runConfig, agent: callable.agent }, true, { text, items: [] });
  const record: Served['change'] = (draft) => recordTrips(draft, screening.trips, { callId: call.id });
  const [goal = '', ...titles] = screening.text.split('\n');
  if (screening.action !== 'pass' || titles.length !== args.steps.length)
    return { ...refusal('a guardrail stopped the wording of this plan.'), change: record };

  const before = bindingPlan(callbacks.state, call.agent);
  const done = before?.steps.filter(({ result }) => result !== null) ?? [];
  const steps = [
    ...done,
    ...args.steps.map(({ check }, index) => ({ title: titles[index] ?? '', check, result: null })),
  ];
  const problem = problemWith(steps, before?.steps ?? [], checksOf(resolved));
  if (problem) return refusal(problem);
  return {
    output: `The plan is stored. ${whatNext(steps, done.length)}`,
    change(draft) {
      record(draft);
      if (mainRun(draft)?.id !== call.runId) return;
      storePlan(draft, {
        agent: call.agent,
        goal,
        steps,
        movedAt: before?.movedAt ?? call.createdAt,
        stoppedIn: null,
      });
    },
  };
}

export async function stopPlan({ callbacks, call }: ResolvedCall, args: JsonObject): Promise<Served> {
  const { reason } = PLAN_TOOLS.stop_plan.parameters.parse(args);
  if (!activePlanOf(callbacks.state, call.agent)) return refusal('there is no plan under way.');
  return {
    output: 'The plan is stopped. Tell the customer what was done, and what was not.',
    change(draft) {
      const plan = activePlanOf(draft, call.agent);
      if (plan) storePlan(draft, { ...plan, stoppedIn: call.runId }, reason);
    },
  };
}
