import { approvalQuerySchema, approvalSchema, decisionSchema, writtenSchema } from '../approval.js';
import { reasonQuerySchema } from '../audit.js';
import { holdSchema, newHoldSchema } from '../call.js';
import { pageSchema } from '../page.js';
import type { RouteTable } from './spec.js';

export const APPROVAL_ROUTES = {
  'GET /v1/approvals': {
    id: 'Approvals_list',
    summary: 'List the cards that the caller may read, oldest first',
    who: 'anyone with a token',
    query: approvalQuerySchema,
    reply: pageSchema(approvalSchema),
  },
  'GET /v1/approvals/:id': {
    id: 'Approvals_get',
    summary: 'Read a card',
    who: "reviewers, operators and the session's customer",
    reply: approvalSchema,
  },
  'GET /v1/approvals/:id/written': {
    id: 'Approvals_written',
    summary: "Read an open card's arguments as the model wrote them, to edit them",
    who: 'reviewers and operators',
    reply: writtenSchema,
  },
  'POST /v1/approvals/:id/decisions': {
    id: 'Approvals_decide',
    summary: 'Decide a card',
    who: "reviewers, or for a confirmation the session's customer",
    body: decisionSchema,
    reply: approvalSchema,
  },
  'POST /v1/approvals/:id/withdraw': {
    id: 'Approvals_withdraw',
    summary: 'Withdraw a card',
    who: "the session's customer",
    reply: approvalSchema,
  },
  'POST /v1/approvals/:id/claim': {
    id: 'Approvals_claim',
    summary: 'Claim a card for five minutes; a claim never blocks a decision',
    who: 'reviewers who may decide it',
    reply: approvalSchema,
  },
  'DELETE /v1/approvals/:id/claim': {
    id: 'Approvals_unclaim',
    summary: "Give up one's claim",
    who: 'reviewers who may decide it',
    reply: approvalSchema,
  },
  'GET /v1/holds': {
    id: 'Holds_list',
    summary: 'List the tools that are on hold',
    who: 'reviewers and operators',
    reply: pageSchema(holdSchema),
  },
  'PUT /v1/holds/:tool': {
    id: 'Holds_put',
    summary: 'Send every call of a tool to review',
    who: 'operators',
    body: newHoldSchema,
    reply: holdSchema,
  },
  'DELETE /v1/holds/:tool': {
    id: 'Holds_lift',
    summary: 'Lift a hold',
    who: 'operators',
    status: 204,
    query: reasonQuerySchema,
  },
} satisfies RouteTable;
