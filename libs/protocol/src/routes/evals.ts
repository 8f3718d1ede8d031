import { caseFileSchema, caseSourceQuerySchema, caseSourceSchema, committedCaseSchema } from '../case.js';
import { pageSchema } from '../page.js';
import { forkSchema, newForkSchema, snapshotQuerySchema, snapshotSchema } from '../dry-run.js';
import {
  lessonVersionsSchema,
  newEvalJobSchema,
  rollbackSchema,
  evalJobQuerySchema,
  evalJobSchema,
} from '../eval-job.js';
import type { RouteTable } from './spec.js';

export const EVAL_ROUTES = {
  'GET /v1/sessions/:id/scene': {
    id: 'Evals_scene',
    summary: 'Read a session as it stood at one step, to fork it elsewhere',
    who: 'operators',
    query: snapshotQuerySchema,
    reply: snapshotSchema,
  },
  'POST /v1/sessions/:id/forks': {
    id: 'Evals_fork',
    summary: 'Play a run again from one step, with no real tool. Only its cost is stored',
    who: 'operators',
    body: newForkSchema,
    reply: forkSchema,
  },
  'GET /v1/case-sources': {
    id: 'Evals_sources',
    summary: 'List rejections, edits, thumbs down and failed runs, newest first',
    who: 'operators',
    query: caseSourceQuerySchema,
    reply: pageSchema(caseSourceSchema),
  },
  'GET /v1/case-sources/:id/case': {
    id: 'Evals_caseFrom',
    summary: 'Read one of those as a case, with personal data replaced',
    who: 'operators',
    reply: caseFileSchema,
  },
  'GET /v1/cases': {
    id: 'Evals_committed',
    summary: 'List the cases that were deployed with the config',
    who: 'operators',
    reply: pageSchema(committedCaseSchema),
  },
  'POST /v1/studies': {
    id: 'Learning_start',
    summary: "Start an eval or a round of learning, or store an eval's report",
    who: 'operators',
    status: 201,
    body: newEvalJobSchema,
    reply: evalJobSchema,
  },
  'GET /v1/studies': {
    id: 'Learning_studies',
    summary: 'List evals and rounds of learning, newest first',
    who: 'operators',
    query: evalJobQuerySchema,
    reply: pageSchema(evalJobSchema),
  },
  'GET /v1/studies/:id': { id: 'Learning_study', summary: 'Read one', who: 'operators', reply: evalJobSchema },
  'GET /v1/lessons': {
    id: 'Learning_lessons',
    summary: "List each agent's lessons, by version",
    who: 'reviewers and operators',
    reply: pageSchema(lessonVersionsSchema),
  },
  'POST /v1/lessons/:agent/rollback': {
    id: 'Learning_rollBack',
    summary: "Return an agent's lessons to the version before",
    who: 'reviewers and operators',
    body: rollbackSchema,
    reply: lessonVersionsSchema,
  },
} satisfies RouteTable;
