export interface JobData {
  /** Advance this session. What to do is read from its rows. */
  advance: { sessionId: string };
  /** Look at this approval's deadline and escalation, or at the server that its call waits for; or at a deferred call's deadline. */
  timer: { sessionId: string; approvalId: string } | { sessionId: string; callId: string };
  /** Ask the advisor about this approval. */
  advice: { sessionId: string; approvalId: string };
  webhook: { deliveryId: string; isResend?: boolean };
  /** As `webhook`, for the other channels. A node of format 1 would take those for webhooks. */
  notify: JobData['webhook'];
  study: { studyId: string };
}

export type QueueName = keyof JobData;

export type NewJob = {
  [Name in QueueName]: { queue: Name; id: string; data: JobData[Name]; startAfter?: string };
}[QueueName];

export interface Job<Name extends QueueName> {
  id: string;
  data: JobData[Name];
  /** Counts from 0, and rises each time the job is handed out again. */
  attempt: number;
  /** Aborted when this node has lost the job to another. */
  lost: AbortSignal;
}

export type DeliveryJob = Job<'webhook' | 'notify'>;

export interface Consumer {
  /** Look for jobs now, without waiting for the next poll. */
  wake(): void;
  /** Takes no more jobs, and resolves when those in hand have ended. */
  stop(): Promise<void>;
}
