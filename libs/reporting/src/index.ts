export { AuditService } from './audit/audit.service.js';
export { actionsAsCsv, asJsonLines, eventsAsCsv } from './audit/formats.js';
export { type Diagnosis, findGaps, findStranded } from './deploys/doctor.js';
export type { Records } from './deploys/records.js';
export { type CheckedCall, type PolicyChange, replayPolicy } from './deploys/replay-policy.js';
export { MonitoringService } from './monitoring/monitoring.service.js';
