import { type ExecutionContext, applyDecorators, createParamDecorator, HttpCode, RequestMapping } from '@nestjs/common';
import { RequestMethod, SetMetadata } from '@nestjs/common';
import type { Request, Response } from 'express';
import type { Awaitable } from '@app/config';
import type { BodyOf, QueryOf, ReplyOf, Route, RouteSpec, User } from '@app/protocol';
import { parseInput, partsOfRoute, ROUTES } from '@app/protocol';

const SPEC = Symbol('endpoint');

/** A method that takes what the route gives, and returns what it promises. */
type Handler<Name extends Route> = {
  method(
    ...parameters: (User | string | Request | Response | BodyOf<Name> | QueryOf<Name>)[]
  ): Awaitable<ReplyOf<Name>>;
}['method'];

type Decorator<Name extends Route> = <Handles extends Handler<Name>>(
  target: object,
  key: string,
  descriptor: TypedPropertyDescriptor<Handles>,
) => void;

/** Mounts a method at a route of the protocol's table. */
export function Endpoint<Name extends Route>(route: Name): Decorator<Name> {
  const { method, path } = partsOfRoute(route);
  const spec = ROUTES[route];
  return applyDecorators(
    RequestMapping({ method: RequestMethod[method], path }),
    HttpCode(spec.status ?? 200),
    SetMetadata(SPEC, spec),
  );
}

export function specOf(handler: object): RouteSpec | undefined {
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
