import { z } from 'zod';
import { isObject, type JsonObject, partsOfRoute, problemSchema, ROUTES, type RouteSpec } from '@app/protocol';

const COMPONENTS = '#/components/schemas/';

/** Collects the named schemas that it meets. */
class Schemas {
  readonly components: JsonObject = {};

  of(schema: z.ZodType, io: 'input' | 'output'): JsonObject {
    // Wrapped, so that a named schema at the top becomes a reference as well.
    const text = JSON.stringify(
      z.toJSONSchema(z.object({ it: schema }), { io, unrepresentable: 'any' }),
      (key, value: unknown) =>
        // Clients are told that fields may be added.
        key === 'additionalProperties' && value === false ? undefined : value,
    );
    const { $defs, properties }: { $defs?: JsonObject; properties: { it: JsonObject } } = JSON.parse(
      text.replaceAll('#/$defs/', COMPONENTS),
    );
    Object.assign(this.components, $defs);
    return properties.it;
  }

  content(schema: z.ZodType, io: 'input' | 'output', type = 'application/json'): JsonObject {
    return { [type]: { schema: this.of(schema, io) } };
  }
}

function parametersOf(route: string, spec: RouteSpec, schemas: Schemas): JsonObject[] {
  const inPath = [...route.matchAll(/:(\w+)/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const { properties } = spec.query ? schemas.of(spec.query, 'output') : {};
  const inQuery = Object.entries(isObject(properties) ? properties : {}).map(([name, schema]) => ({
    name,
    in: 'query',
    schema,
  }));
  return [...inPath, ...inQuery];
}

function operationOf(route: string, spec: RouteSpec, schemas: Schemas): JsonObject {
  const { id, summary, who, status = 200, body, takesBytes, reply } = spec;
  const content = Array.isArray(reply)
    ? Object.fromEntries(reply.map((type) => [type, {}]))
    : reply && schemas.content(reply, 'output');
  return {
    operationId: id,
    tags: id.split('_', 1),
    summary,
    description: who === 'public' ? 'Needs no token.' : `For ${who}.`,
    security: who === 'public' ? [] : [{ token: [] }],
    parameters: parametersOf(route, spec, schemas),
    requestBody: takesBytes
      ? { required: true, content: { '*/*': {} } }
      : body && { required: !body.safeParse({}).success, content: schemas.content(body, 'input') },
    responses: {
      [status]: { description: 'Done.', content },
      default: {
        description: 'Refused.',
        content: schemas.content(problemSchema, 'output', 'application/problem+json'),
      },
    },
  };
}

export function describeApi(version: string, baseUrl: string): JsonObject {
  const schemas = new Schemas();
  const paths: Record<string, JsonObject> = {};
  for (const [route, spec] of Object.entries(ROUTES)) {
    const { method, path } = partsOfRoute(route);
    (paths[path.replace(/:(\w+)/g, '{$1}')] ??= {})[method.toLowerCase()] = operationOf(route, spec, schemas);
  }
  const securitySchemes = { token: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } };
  return {
    openapi: '3.1.0',
    info: { title: 'Countersign', version },
    servers: baseUrl ? [{ url: baseUrl }] : undefined,
    paths,
    components: { schemas: schemas.components, securitySchemes },
  };
}
