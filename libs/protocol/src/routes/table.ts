import type { z } from 'zod';
import { APPROVAL_ROUTES } from './approvals.js';
import { EVAL_ROUTES } from './evals.js';
import { IDENTITY_ROUTES } from './identity.js';
import { OPERATION_ROUTES } from './operations.js';
import { SESSION_ROUTES } from './sessions.js';
import { SITE_ROUTES } from './site.js';
import type { Method, RouteSpec } from './spec.js';

type Routes = typeof SESSION_ROUTES &
  typeof APPROVAL_ROUTES &
  typeof OPERATION_ROUTES &
  typeof EVAL_ROUTES &
  typeof IDENTITY_ROUTES &
  typeof SITE_ROUTES;

export type Route = keyof Routes;

/** Every HTTP route. */
export const ROUTES: Record<Route, RouteSpec> = {
  ...SESSION_ROUTES,
  ...APPROVAL_ROUTES,
  ...OPERATION_ROUTES,
  ...EVAL_ROUTES,
  ...IDENTITY_ROUTES,
  ...SITE_ROUTES,
};

export type BodyOf<Name extends Route> = Routes[Name] extends { body: infer Schema } ? z.output<Schema> : never;
export type QueryOf<Name extends Route> = Routes[Name] extends { query: infer Schema } ? z.output<Schema> : never;
export type ReplyOf<Name extends Route> = Routes[Name] extends { reply: infer Reply }
  ? Reply extends z.ZodType
    ? z.output<Reply>
    : unknown
  : void;

type SegmentsOf<Path> = Path extends `${string}:${infer Rest}` ? [id: string, ...SegmentsOf<Rest>] : [];

type InputOf<Name extends Route> = Routes[Name] extends { body: infer Schema }
  ? {} extends z.input<Schema>
    ? [body?: BodyOf<Name>]
    : [body: BodyOf<Name>]
  : Routes[Name] extends { query: infer Schema }
    ? {} extends z.input<Schema>
      ? [query?: Partial<QueryOf<Name>>]
      : [query: QueryOf<Name>]
    : [];

/** What a caller gives: a value for each `:name` in the path, and then the body or the query. */
export type ArgumentsOf<Name extends Route> = [...SegmentsOf<Name>, ...InputOf<Name>];

export function partsOfRoute(route: string): { method: Method; path: string } {
  const [method, path] = route.split(' ') as [Method, string];
  return { method, path };
}
