/** What builders import from `countersign`. Everything named here is a promise to them. */
export type {
  Finding,
  JsonObject,
  Outcome,
  PastCall,
  PolicyInput,
  Preview,
  Stage,
  User,
  WorkflowInput,
} from '@app/protocol';
export { askForPerson } from './ask-for-person.js';
export type { Customer, VerifyInput } from './auth.js';
export { claimsMatchLedger } from './checks/claims-match-ledger.js';
export type { CallCheck, CallCheckInput } from './checks/call-check.js';
export { lookedUp, sameAsRecord, withinTotal } from './checks/record-checks.js';
export { rubric } from './checks/rubric.js';
export { defineConfig } from './config.js';
export type { Config, ContextInput, Rule, ToolSettings } from './config.js';
export type {
  GoalCheck,
  GoalCheckInput,
  Guardrail,
  GuardrailInput,
  GuardrailVerdict,
  LedgerEntry,
} from './guardrail.js';
export { redact } from './guardrails/redact.js';
export { screen } from './guardrails/screen.js';
export type { Notification } from './notify.js';
export { settingsFor } from './settings-for.js';
export { checkpoint, router, type CheckpointResult, StepFailed } from './workflow/steps.js';
export { workflow, type WorkflowSteps } from './workflow/workflow.js';
