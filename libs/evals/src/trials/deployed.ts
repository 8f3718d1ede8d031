import { existsSync } from 'node:fs';
import type { Settings } from '@app/config';
import { LessonService, type Runtime } from '@app/engine';
import { activeLessonsOf, type LessonVersions } from '@app/protocol';
import { loadCases, type LoadedCase } from '../cases/files.js';
import { casesFolderOf } from './evaluate.js';

/** Those that were deployed with the config. Only the default folder may be missing. */
export async function committedCases(settings: Settings): Promise<LoadedCase[]> {
  const folder = casesFolderOf(settings);
  return settings.evals.cases || existsSync(folder) ? loadCases([folder]) : [];
}

export function lessonsIn(allVersions: LessonVersions[]): Map<string, string[]> {
  return new Map(allVersions.map((versioned) => [versioned.agent, activeLessonsOf(versioned)]));
}

/** Those that the agents are running with. */
export async function activeLessons(runtime: Runtime): Promise<Map<string, string[]>> {
  return lessonsIn(runtime.settings.learning ? await new LessonService(runtime).books() : []);
}
