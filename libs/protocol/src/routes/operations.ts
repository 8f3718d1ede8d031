import { actionQuerySchema, auditQuerySchema, changeQuerySchema } from '../audit.js';
import { callQuerySchema, callSchema } from '../call.js';
import { deliveryQuerySchema, deliverySchema, failingSchema } from '../delivery.js';
import { eventSchema } from '../event.js';
import { agentGraphSchema } from '../graph.js';
import { memoryQuerySchema, memorySchema } from '../memory.js';
import { pageQuerySchema, pageSchema } from '../page.js';
import { statisticsQuerySchema, statisticsSchema } from '../statistics.js';
import { openWorkflowSchema } from '../task.js';
import { runSchema, traceQuerySchema, traceSchema } from '../trace.js';
import type { RouteTable } from './spec.js';

export const OPERATION_ROUTES = {
  'GET /v1/memories': {
    id: 'Memories_list',
    summary: 'List what is remembered about a user, newest first',
    who: 'that user, and operators',
    query: memoryQuerySchema,
    reply: pageSchema(memorySchema),
  },
  'DELETE /v1/memories/:id': {
    id: 'Memories_remove',
    summary: 'Delete a memory',
    who: 'its user, and operators',
    status: 204,
  },
  'GET /v1/deliveries': {
    id: 'Deliveries_list',
    summary: 'List the deliveries of webhooks and notifications, newest first',
    who: 'operators',
    query: deliveryQuerySchema,
    reply: pageSchema(deliverySchema),
  },
  'GET /v1/deliveries/failing': {
    id: 'Deliveries_failing',
    summary: 'List the places that deliveries are failing to reach',
    who: 'operators',
    reply: pageSchema(failingSchema),
  },
  'POST /v1/notify/:adapter': {
    id: 'Deliveries_click',
    summary: "Take a chat platform's request, such as a click on a post. Its adapter checks the signature",
    who: 'public',
    takesBytes: true,
    reply: ['*/*'],
  },
  'POST /v1/deliveries/:id/resend': {
    id: 'Deliveries_resend',
    summary: 'Send a delivery again',
    who: 'operators',
    status: 202,
    reply: deliverySchema,
  },
  'GET /v1/calls': {
    id: 'Audit_calls',
    summary: 'List the ledger of calls, oldest first',
    who: 'operators',
    query: callQuerySchema,
    reply: pageSchema(callSchema),
  },
  'GET /v1/calls/:id': { id: 'Audit_call', summary: 'Read a call', who: 'operators', reply: callSchema },
  'GET /v1/audit': {
    id: 'Audit_trail',
    summary: 'Export the audit trail, oldest first',
    who: 'operators',
    query: auditQuerySchema,
    reply: ['application/x-ndjson', 'text/csv'],
  },
  'GET /v1/audit/actions': {
    id: 'Audit_actions',
    summary: 'Export one row for each action, with its customer, edits, approvers and outcome, oldest first',
    who: 'operators',
    query: actionQuerySchema,
    reply: ['application/x-ndjson', 'text/csv'],
  },
  'GET /v1/audit/changes': {
    id: 'Audit_changes',
    summary: 'List the changes to holds, accounts, keys and lessons, newest first',
    who: 'operators and admins',
    query: changeQuerySchema,
    reply: pageSchema(eventSchema),
  },
  'GET /v1/sessions/:id/runs': {
    id: 'Monitoring_runs',
    summary: "List a session's runs, oldest first",
    who: 'operators',
    query: pageQuerySchema,
    reply: pageSchema(runSchema),
  },
  'GET /v1/runs/:id/trace': {
    id: 'Monitoring_trace',
    summary: "Read a run's model calls, verdicts and tool calls",
    who: 'operators',
    query: traceQuerySchema,
    reply: traceSchema,
  },
  'GET /v1/graph': {
    id: 'Monitoring_graph',
    summary: 'Read the agents, their tools and handoffs, and the gates on them',
    who: 'reviewers and operators',
    reply: agentGraphSchema,
  },
  'GET /v1/workflows': {
    id: 'Monitoring_workflows',
    summary: 'List the workflows that have begun and not ended, with their steps so far',
    who: 'operators',
    query: pageQuerySchema,
    reply: pageSchema(openWorkflowSchema),
  },
  'GET /v1/statistics': {
    id: 'Monitoring_statistics',
    summary: 'Read statistics over a range of time',
    who: 'operators',
    query: statisticsQuerySchema,
    reply: statisticsSchema,
  },
} satisfies RouteTable;
