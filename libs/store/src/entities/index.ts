import { AccountRow } from './account.entity.js';
import { ApprovalRow } from './approval.entity.js';
import { AttachmentRow } from './attachment.entity.js';
import { CallRow } from './call.entity.js';
import { CredentialRow } from './credential.entity.js';
import { DailyUsageRow } from './daily-usage.entity.js';
import { DeliveryRow } from './delivery.entity.js';
import { DryRunCostRow } from './dry-run-cost.entity.js';
import { EventRow } from './event.entity.js';
import { ModelCallRow } from './model-call.entity.js';
import { FileRow } from './file.entity.js';
import { HistoryRow } from './history.entity.js';
import { HoldRow } from './hold.entity.js';
import { MemoryRow } from './memory.entity.js';
import { MessageRow } from './message.entity.js';
import { RateLimitRow } from './rate-limit.entity.js';
import { RunRow } from './run.entity.js';
import { SessionRow } from './session.entity.js';
import { SettingRow } from './setting.entity.js';
import { EvalJobRow } from './eval-job.entity.js';

/** A table comes after those that it refers to. */
export const entities = [
  SessionRow,
  RunRow,
  MessageRow,
  FileRow,
  HistoryRow,
  CallRow,
  ApprovalRow,
  EventRow,
  ModelCallRow,
  DeliveryRow,
  HoldRow,
  MemoryRow,
  EvalJobRow,
  DryRunCostRow,
  AccountRow,
  CredentialRow,
  DailyUsageRow,
  RateLimitRow,
  SettingRow,
  AttachmentRow,
];
