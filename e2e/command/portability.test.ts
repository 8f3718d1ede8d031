import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { cleanEnvironment, ROOT } from '../support/server-process.js';

it('begins each command of each script with a program that Windows has, and uses no quotes or variables of sh', () => {
  const commands = Object.values(manifest.scripts).flatMap((script) => script.split(' && '));
  const portable = /^(node|npm|jiti|vitest|prettier|oxlint|depcruise|tsc) [^'$*`]*$/;
  expect(commands.filter((command) => !portable.test(command))).toEqual([]);
});

it('`npm start` reaches `serve` once, with only the given arguments, under sh and as cmd.exe splits it', () => {
  const line = `${manifest.scripts.start} --shutdown-timeout 2d`;
  const options = { cwd: ROOT, encoding: 'utf8', env: cleanEnvironment() } as const;
  const runs = [spawnSync('sh', ['-c', line], options), spawnSync(process.execPath, line.split(' ').slice(1), options)];
  for (const { stderr } of runs)
    expect(stderr.match(/^countersign: .*/gm)).toEqual(['countersign: --shutdown-timeout must be at most a day.']);
});

it('has the example proxy pass on each client’s address', () => {
  expect(readFileSync(`${ROOT}deploy/haproxy.cfg`, 'utf8')).toMatch(/^ +option forwardfor$/m);
});
