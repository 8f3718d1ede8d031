// Copies the code that we use of some large packages into the built files that use it, so that nobody installs the rest.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { readJson, ROOT } from './lib/run.mjs';

/** A package that one of these imports is copied in, unless an install brings it. */
const FILES = ['dist/apps/server/src/telemetry/spans.js', 'dist/libs/config/src/guardrails/personal-data/phones.js'];

const { dependencies, peerDependencies } = readJson('package.json');
const INSTALLED = Object.keys({ ...dependencies, ...peerDependencies });

const isInstalled = (id) => INSTALLED.some((name) => id === name || id.startsWith(`${name}/`));
const isOurs = (id, importer) => id.startsWith('.') && FILES.some((file) => importer === join(ROOT, file));

/** Rolldown follows only a plain `require`. What that names still runs at its first use. */
const plainRequire = {
  name: 'plain-require',
  transform: (code) => code.replace('createRequire(import.meta.url)(', 'require('),
};

/** Resolves with the folders of the packages that were copied from. */
async function inline(file) {
  const path = join(ROOT, file);
  const { output } = await build({
    input: path,
    plugins: [plainRequire],
    platform: 'node',
    external: (id, importer) => isInstalled(id) || isOurs(id, importer),
    output: { file: path, codeSplitting: false },
  });
  return output[0].moduleIds.flatMap((id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []);
}

function noticeOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} has no licence file, so it cannot be copied.`);
  return [`## ${name} ${version}`, ...files.map((file) => readFileSync(join(folder, file), 'utf8').trim())].join(
    '\n\n',
  );
}

const folders = new Set((await Promise.all(FILES.map(inline))).flat());
const notices = [...folders].sort().map(noticeOf);
writeFileSync(
  join(ROOT, 'dist/licences.md'),
  `# Packages that the server's code includes\n\n${notices.join('\n\n')}\n`,
);
