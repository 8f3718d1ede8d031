import { runInputSchema } from '../ag-ui.js';
import { deferredResultSchema, newSignalSchema, resultReceiptSchema } from '../back-end.js';
import { eventQuerySchema, eventSchema } from '../event.js';
import { fileSchema, uploadQuerySchema } from '../file.js';
import { pageSchema } from '../page.js';
import { agentSummarySchema, feedbackSchema, messageReceiptSchema, newMessageSchema } from '../session.js';
import {
  newReplySchema,
  newSessionSchema,
  releaseSchema,
  seenSchema,
  sessionQuerySchema,
  sessionSchema,
  takeoverSchema,
} from '../session.js';
import type { RouteTable } from './spec.js';

const READERS = "the session's customer, operators, and reviewers once it has had a card";

export const SESSION_ROUTES = {
  'POST /v1/sessions': {
    id: 'Sessions_create',
    summary: 'Start a session; a repeated clientId gives the same one',
    who: 'anyone with a token',
    status: 201,
    body: newSessionSchema,
    reply: sessionSchema,
  },
  'GET /v1/sessions': {
    id: 'Sessions_list',
    summary: 'List the sessions that the caller may read, newest first unless `order` is given',
    who: 'anyone with a token',
    query: sessionQuerySchema,
    reply: pageSchema(sessionSchema),
  },
  'GET /v1/sessions/:id': { id: 'Sessions_get', summary: 'Read a session', who: READERS, reply: sessionSchema },
  'GET /v1/sessions/:id/events': {
    id: 'Sessions_events',
    summary: 'Read events, oldest first; an empty page is the end',
    who: READERS,
    query: eventQuerySchema,
    reply: pageSchema(eventSchema),
  },
  'POST /v1/sessions/:id/messages': {
    id: 'Sessions_send',
    summary: 'Send a message; a repeated clientId gives the first reply again',
    who: "the session's customer",
    status: 202,
    body: newMessageSchema,
    reply: messageReceiptSchema,
  },
  'POST /v1/sessions/:id/files': {
    id: 'Files_upload',
    summary: 'Upload a file, to send with a message',
    who: "the session's customer",
    status: 201,
    query: uploadQuerySchema,
    takesBytes: true,
    reply: fileSchema,
  },
  'GET /v1/files/:id': { id: 'Files_download', summary: "Read a file's bytes", who: READERS, reply: ['*/*'] },
  'POST /v1/sessions/:id/seen': {
    id: 'Sessions_see',
    summary: 'Say how far the customer has had the session on screen',
    who: "the session's customer",
    status: 204,
    body: seenSchema,
  },
  'POST /v1/sessions/:id/feedback': {
    id: 'Sessions_rate',
    summary: 'Rate an answer; the latest rating counts',
    who: "the session's customer",
    status: 204,
    body: feedbackSchema,
  },
  'POST /v1/sessions/:id/signals': {
    id: 'BackEnd_signal',
    summary: 'Tell the active agent of something, and wake it',
    who: 'the role `service`',
    status: 202,
    body: newSignalSchema,
    reply: messageReceiptSchema,
  },
  'POST /v1/calls/:callId/result': {
    id: 'BackEnd_complete',
    summary: 'Give a deferred call its result, once',
    who: 'the role `service`',
    body: deferredResultSchema,
    reply: resultReceiptSchema,
  },
  'POST /v1/sessions/:id/stop': {
    id: 'Sessions_stop',
    summary: 'Stop the answer under way, and leave cards open',
    who: "the session's customer and operators",
    reply: sessionSchema,
  },
  'POST /v1/sessions/:id/cancel': {
    id: 'Sessions_cancel',
    summary: 'Stop, withdraw open cards, and void approved calls that have not started',
    who: "the session's customer and operators",
    reply: sessionSchema,
  },
  'POST /v1/sessions/:id/takeover': {
    id: 'Takeover_takeOver',
    summary: 'Take a session from its agents, or from a colleague',
    who: 'operators',
    body: takeoverSchema,
    reply: sessionSchema,
  },
  'POST /v1/sessions/:id/read': {
    id: 'Takeover_markRead',
    summary: 'Say how far an operator has had the session on screen; in a takeover, only its holder counts',
    who: 'operators',
    status: 204,
    body: seenSchema,
  },
  'POST /v1/sessions/:id/replies': {
    id: 'Takeover_reply',
    summary: 'Speak to the customer during a takeover',
    who: 'operators',
    status: 201,
    body: newReplySchema,
    reply: messageReceiptSchema,
  },
  'POST /v1/sessions/:id/release': {
    id: 'Takeover_release',
    summary: 'Hand a session back to an agent',
    who: 'operators',
    body: releaseSchema,
    reply: sessionSchema,
  },
  'POST /v1/ag-ui': {
    id: 'AgUi_run',
    summary: 'Take one run of an AG-UI thread, and stream its events',
    who: 'anyone with a token',
    body: runInputSchema,
    reply: ['text/event-stream'],
  },
  'GET /v1/agents': {
    id: 'Takeover_agents',
    summary: 'List the agents that a session can be handed back to',
    who: 'operators',
    reply: pageSchema(agentSummarySchema),
  },
} satisfies RouteTable;
