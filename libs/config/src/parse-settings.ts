import { z } from 'zod';
import { isObject } from '@app/protocol';
import { ConfigError, joinErrors } from './config-error.js';
import { nearest } from './nearest.js';
import { type Settings, settingsSchema } from './settings.js';

/** What people call a key when they do not remember it. */
const SYNONYMS = new Map([
  ['rules', 'policy'],
  ['if', 'when'],
  ['condition', 'when'],
  ['quorum', 'approvals'],
  ['notifications', 'notify'],
]);

interface Mistake {
  error: ConfigError;
  path: PropertyKey[];
  /** Set for a key that is not known, to the one that was probably meant or else to null. */
  meant?: string | null;
}

function read(config: unknown): { settings?: Settings; mistakes: Mistake[] } {
  const knownKeys = new Map<unknown, string[]>();
  const parsed = settingsSchema.safeParse(config, {
    // Only here does zod say which schema it was that lacked a key.
    error: (issue) => {
      if (issue.code === 'unrecognized_keys' && issue.inst instanceof z.ZodObject)
        knownKeys.set(issue.keys, Object.keys(issue.inst.shape));
      return undefined;
    },
  });
  const mistakes = (parsed.error?.issues ?? []).flatMap((issue): Mistake[] => {
    if (issue.code !== 'unrecognized_keys') {
      const place = z.core.toDotPath(issue.path) || 'the default export';
      return [{ path: issue.path, error: new ConfigError(`Fix the config: ${place}: ${issue.message}.`) }];
    }
    const known = knownKeys.get(issue.keys) ?? [];
    return issue.keys.map((key) => {
      const meant = known.find((one) => one === SYNONYMS.get(key)) ?? nearest(key, known) ?? null;
      const path = [...issue.path, key];
      const advice = meant ? ` Did you mean "${meant}"?` : '';
      return { path, meant, error: new ConfigError(`Fix the config: unknown key ${z.core.toDotPath(path)}.${advice}`) };
    });
  });
  return { settings: parsed.data, mistakes };
}

/** A copy in which the key at the end of the path has the name that was meant, or is gone. */
function mended(value: unknown, [key, ...rest]: PropertyKey[], meant: Mistake['meant']): unknown {
  if (key === undefined) return value;
  if (Array.isArray(value))
    return rest.length > 0
      ? value.map((item, index) => (index === key ? mended(item, rest, meant) : item))
      : value.filter((_item, index) => index !== key);
  if (!isObject(value)) return value;
  const { [String(key)]: inner, ...others } = value;
  if (rest.length > 0) return { ...others, [key]: mended(inner, rest, meant) };
  return meant ? { [meant]: inner, ...others } : others;
}

const MAX_MENDS = 100;

/** What is left of a config once its unknown keys are mended, and what is wrong in it is taken out. */
function salvage(config: unknown): { settings?: Settings; errors: ConfigError[] } {
  const errors: ConfigError[] = [];
  let [current, hasLostParts] = [config, false];
  for (let round = 0; round < MAX_MENDS; round += 1) {
    const { settings, mistakes } = read(current);
    const mistake = mistakes.find(({ meant }) => meant !== undefined) ?? mistakes[0];
    if (!mistake) return { settings, errors };
    // Until the keys are mended a part may seem to be missing, and once parts are taken out it is.
    if (!hasLostParts) errors.push(...(mistake.meant === undefined ? mistakes : [mistake]).map(({ error }) => error));
    hasLostParts ||= mistake.meant === undefined;
    const [section] = mistake.path;
    if (section === undefined || section === 'agent') break;
    const lost = mistake.path.slice(0, section === 'policy' || section === 'tools' ? 2 : 1);
    current = mended(current, mistake.meant === undefined ? lost : mistake.path, mistake.meant);
  }
  return { errors };
}

/**
 * Throws one `ConfigError` that lists every mistake. Before that, `checkRest` gets as much of the config as makes sense,
 * and throws the mistakes that it finds there.
 */
export function parseSettings(config: unknown, checkRest?: (settings: Settings) => void): Settings {
  const { settings: whole, mistakes } = read(config);
  if (whole) return whole;
  const { settings, errors } = salvage(config);
  try {
    if (settings) checkRest?.(settings);
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    errors.push(error);
  }
  throw joinErrors(errors) ?? mistakes[0]?.error;
}
