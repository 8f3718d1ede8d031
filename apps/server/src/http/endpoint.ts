import { applyDecorators, createParamDecorator, type ExecutionContext, HttpCode, RequestMapping } from '@nestjs/common';
import { RequestMethod, SetMetadata } from '@nestjs/common';
import type { Request } from 'express';
import type { z } from 'zod';
import { parseInput } from '@app/protocol';

const SPEC = Symbol('endpoint');

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** One description of a route, from which it is mounted, its input is parsed and its OpenAPI entry is made. */
export interface EndpointSpec {
  route: `${Method} /${string}`;
  summary: string;
  /** `public`, or in words who may call it. */
  who: string;
  status?: number;
  body?: z.ZodType;
  query?: z.ZodObject;
  /** A schema for JSON, or the media types of anything else. */
  reply?: z.ZodType | string[];
}

export function partsOf({ route }: EndpointSpec): { method: Method; path: string } {
  const [method, path] = route.split(' ') as [Method, string];
  return { method, path };
}

export function Endpoint(spec: EndpointSpec): MethodDecorator {
  const { method, path } = partsOf(spec);
  return applyDecorators(
    RequestMapping({ method: RequestMethod[method], path }),
    HttpCode(spec.status ?? 200),
    SetMetadata(SPEC, spec),
  );
}

export function specOf(handler: object): EndpointSpec | undefined {
  return Reflect.getMetadata(SPEC, handler);
}

/** The request's body or its query, whichever the endpoint has a schema for, parsed. */
export const Input = createParamDecorator((_data: unknown, context: ExecutionContext): unknown => {
  const request = context.switchToHttp().getRequest<Request>();
  const { body, query } = specOf(context.getHandler()) ?? {};
  if (body) return parseInput(body, request.body ?? {});
  if (query) return parseInput(query, request.query);
  throw new Error('The endpoint declares no input.');
});
