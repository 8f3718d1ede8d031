import type { z } from 'zod';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** From this a route is mounted, its input is parsed, the client's method is typed, and its OpenAPI entry is made. */
export interface RouteSpec {
  /** OpenAPI's `operationId`, which starts with its tag. Generated clients take their names from it. */
  id: `${string}_${string}`;
  summary: string;
  /** `public`, or in words who may call it. */
  who: string;
  status?: number;
  body?: z.ZodType;
  /** The body is a file, which the method reads as a stream. */
  takesBytes?: true;
  query?: z.ZodObject;
  /** A schema for JSON, or the media types of anything else. */
  reply?: z.ZodType | string[];
}

export type RouteTable = Record<`${Method} /${string}`, RouteSpec>;
