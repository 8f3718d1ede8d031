import type { SessionEvent } from '@app/protocol';
import type { Entry, PlanEntry, PlanStep } from './conversation.js';

type Entries = readonly Entry[];

function latestPlanOf(entries: Entries, agent: string): PlanEntry | undefined {
  return entries.findLast((entry): entry is PlanEntry => entry.kind === 'plan' && entry.agent === agent);
}

/** A plan keeps its one entry until it is done or stopped, even when its steps are replaced. */
export function withPlan(entries: Entries, { seq, at, data }: SessionEvent<'plan.updated'>): Entries {
  const { agent, goal, status, note } = data;
  const latest = latestPlanOf(entries, agent);
  const open = latest?.status === 'active' ? latest : undefined;
  const steps = data.steps.map((step, index): PlanStep => {
    const before = open?.steps[index]?.title === step.title ? open.steps[index] : undefined;
    const isJustDone = before?.status === 'active' && step.status === 'done';
    return { ...step, result: isJustDone ? note : before?.result, failedChecks: before?.failedChecks ?? [] };
  });
  const plan = { agent, goal, status, steps, whyStopped: status === 'stopped' ? note : undefined };
  if (!open) return [...entries, { kind: 'plan', seq, at, ...plan }];
  return entries.with(entries.lastIndexOf(open), { ...open, ...plan });
}

/** An answer's goal check gives the same event. A step's names its call. */
export function withFailedCheck(entries: Entries, { data }: SessionEvent<'check.failed'>): Entries {
  const plan = latestPlanOf(entries, data.agent);
  if (plan?.status !== 'active' || !data.callId) return entries;
  const failed = { check: data.check, critique: data.critique };
  const steps = plan.steps.map((step) =>
    step.status === 'active' ? { ...step, failedChecks: [...step.failedChecks, failed] } : step,
  );
  return entries.with(entries.lastIndexOf(plan), { ...plan, steps });
}
