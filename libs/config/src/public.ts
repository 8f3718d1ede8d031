/** What builders import from `countersign`. Everything named here is a promise to them. */
export { askForPerson } from './ask-for-person.js';
export { claimsMatchLedger } from './checks/claims-match-ledger.js';
export { rubric } from './checks/rubric.js';
export { defineConfig } from './config.js';
export type { Config, Rule, ToolSettings } from './config.js';
export type { GoalCheck, Guardrail } from './guardrail.js';
export { redact } from './guardrails/redact.js';
export { screen } from './guardrails/screen.js';
export { checkpoint, router, StepFailed } from './workflow/steps.js';
export { workflow } from './workflow/workflow.js';
