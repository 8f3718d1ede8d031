import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from '../support/server-process.js';
import { addTypes } from './typed-surface.js';

/** All that a program may rely on: paths, and what each can be. A later release may add to both. */
export class Surface {
  private readonly members = new Map<string, Set<string>>();

  /** `released` is what this one will be compared with. */
  constructor(private readonly released?: Surface) {}

  static parse(text: string): Surface {
    const surface = new Surface();
    for (const [path = '', ...members] of text
      .trim()
      .split('\n')
      .map((line) => line.split('\t')))
      for (const member of members) surface.add(path, member);
    return surface;
  }

  static async of(checkout: string, released?: Surface): Promise<Surface> {
    const surface = new Surface(released);
    addTypes(surface, checkout);
    addRoutes(surface, checkout);
    await addCommands(surface, checkout, []);
    return surface;
  }

  add(path: string, member: string): void {
    this.members.set(path, (this.members.get(path) ?? new Set<string>()).add(member));
  }

  wasReleased(path: string): boolean {
    return this.released?.members.has(path) ?? true;
  }

  missingFrom(later: Surface): string[] {
    return [...this.members].flatMap(([path, members]) =>
      [...members].filter((member) => !later.members.get(path)?.has(member)).map((member) => `${path}: ${member}`),
    );
  }

  toString(): string {
    const lines = [...this.members].map(([path, members]) => [path, ...[...members].sort()].join('\t'));
    return `${lines.sort().join('\n')}\n`;
  }
}

interface Schema {
  $ref?: string;
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
}

type Body = { content?: Record<string, { schema?: Schema }> };

interface Operation {
  parameters?: { in: string; name: string; required?: boolean; schema?: Schema }[];
  requestBody?: Body;
  responses: Record<string, Body>;
}

function addSchema(surface: Surface, path: string, schema: Schema = {}, isOptional = false): void {
  const values = schema.enum ?? ('const' in schema ? [schema.const] : undefined);
  const members = values?.map((value) => JSON.stringify(value)) ?? [
    schema.$ref?.split('/').at(-1) ?? schema.type ?? 'any',
  ];
  for (const member of [...members.flat(), ...(isOptional ? ['undefined'] : [])]) surface.add(path, member);
  for (const [name, property] of Object.entries(schema.properties ?? {}))
    addSchema(surface, `${path}.${name}`, property, !schema.required?.includes(name));
  for (const other of schema.anyOf ?? schema.oneOf ?? schema.allOf ?? []) addSchema(surface, path, other);
  if (schema.items) addSchema(surface, `${path}[]`, schema.items);
}

/** Another test holds the server to this description. */
function addRoutes(surface: Surface, checkout: string): void {
  const { paths, components } = JSON.parse(readFileSync(join(checkout, 'docs/openapi.json'), 'utf8'));
  for (const [name, schema] of Object.entries<Schema>(components.schemas)) addSchema(surface, `schema ${name}`, schema);
  for (const [url, operations] of Object.entries<Record<string, Operation>>(paths)) {
    for (const [method, { parameters = [], requestBody, responses }] of Object.entries(operations)) {
      const route = `${method.toUpperCase()} ${url}`;
      for (const one of parameters) addSchema(surface, `${route} ${one.in}.${one.name}`, one.schema, !one.required);
      for (const [part, body] of Object.entries({ body: requestBody, ...responses })) {
        if (body) surface.add(route, part);
        for (const { schema } of Object.values(body?.content ?? {})) addSchema(surface, `${route} ${part}`, schema);
      }
    }
  }
}

async function addCommands(surface: Surface, checkout: string, words: string[]): Promise<void> {
  const { stdout } = await runCommand([...words, '--help'], { bin: join(checkout, 'dist/apps/cli/src/main.js') });
  const section = (title: string): string => stdout.split(`\n${title}:\n`)[1]?.split('\n\n')[0] ?? '';
  const path = ['command', ...words].join(' ');
  for (const [, usage = ''] of section('Options').matchAll(/^ {2}(-.*?)(?: {2}|$)/gm))
    for (const flag of usage.match(/(?<=^| )--?[\w-]+/g) ?? []) surface.add(path, flag);
  for (const [, name = ''] of section('Commands').matchAll(/^ {2}([\w-]+)/gm))
    if (name !== 'help') await addCommands(surface, checkout, [...words, name]);
}
