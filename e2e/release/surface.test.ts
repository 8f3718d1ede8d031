import { readFileSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { ROOT } from '../support/server-process.js';
import { Surface } from './surface.js';

const released = Surface.parse(readFileSync(new URL('format-1/surface.tsv', import.meta.url), 'utf8'));
let current: Surface;
beforeAll(async () => {
  current = await Surface.of(ROOT, released);
});

it('still has every export, config key, command, flag, route and event of format 1', () => {
  expect(released.missingFrom(current)).toEqual([]);
});

it.each([
  ['an export', /^countersign redact\b.*\n/gm, 'countersign redact: object'],
  ['a config key', /^countersign Config\.retention\b.*\n/gm, 'countersign Config.retention: undefined'],
  ['a value', /(?<=^countersign Rule\.action.*)\t"confirm"/gm, 'countersign Rule.action: "confirm"'],
  ['a flag', /(?<=^command serve.*)\t--port/gm, 'command serve: --port'],
  ['a route', /^GET \/v1\/holds\b.*\n/gm, 'GET /v1/holds: 200'],
  ['an event', /^.*\{handoff\}.*\n/gm, 'socket ServerEvents.event(0){handoff}.data.to: string'],
])('would miss %s', (_name, removed, missed) => {
  expect(released.missingFrom(Surface.parse(String(current).replaceAll(removed, '')))).toContain(missed);
});
