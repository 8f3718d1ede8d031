import type { Type } from '@nestjs/common';
import { z } from 'zod';
import { isObject, type JsonObject, problemSchema } from '@app/protocol';
import { type EndpointSpec, partsOf, specOf } from './endpoint.js';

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

function parametersOf(spec: EndpointSpec, schemas: Schemas): JsonObject[] {
  const inPath = [...spec.route.matchAll(/:(\w+)/g)].map(([, name]) => ({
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

function operationOf(spec: EndpointSpec, schemas: Schemas): JsonObject {
  const { summary, who, status = 200, body, reply } = spec;
  const content = Array.isArray(reply)
    ? Object.fromEntries(reply.map((type) => [type, {}]))
    : reply && schemas.content(reply, 'output');
  return {
    summary,
    description: who === 'public' ? 'Needs no token.' : `For ${who}.`,
    security: who === 'public' ? [] : [{ token: [] }],
    parameters: parametersOf(spec, schemas),
    requestBody: body && { required: !body.safeParse({}).success, content: schemas.content(body, 'input') },
    responses: {
      [status]: { description: 'Done.', content },
      default: {
        description: 'Refused.',
        content: schemas.content(problemSchema, 'output', 'application/problem+json'),
      },
    },
  };
}

export function describeApi(controllers: Type[], version: string): JsonObject {
  const schemas = new Schemas();
  const paths: Record<string, JsonObject> = {};
  for (const controller of controllers) {
    const tag = controller.name.replace(/Controller$/, '');
    for (const name of Object.getOwnPropertyNames(controller.prototype)) {
      const spec = specOf(controller.prototype[name]);
      if (!spec) continue;
      const { method, path } = partsOf(spec);
      const item = (paths[path.replace(/:(\w+)/g, '{$1}')] ??= {});
      item[method.toLowerCase()] = { operationId: `${tag}_${name}`, tags: [tag], ...operationOf(spec, schemas) };
    }
  }
  const securitySchemes = { token: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } };
  return {
    openapi: '3.1.0',
    info: { title: 'Countersign', version },
    paths,
    components: { schemas: schemas.components, securitySchemes },
  };
}
