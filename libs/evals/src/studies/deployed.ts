import { existsSync } from 'node:fs';
import type { Settings } from '@app/config';
import type { Engine } from '@app/engine';
import { activeLessonsOf, type LessonBook } from '@app/protocol';
import { type LoadedCase, loadCases } from '../cases/files.js';
import { casesFolderOf } from '../trials/evaluate.js';

/** Those that were deployed with the config. Only the default folder may be missing. */
export async function committedCases(settings: Settings): Promise<LoadedCase[]> {
  const folder = casesFolderOf(settings);
  return settings.evals.cases || existsSync(folder) ? loadCases([folder]) : [];
}

export function lessonsIn(books: LessonBook[]): Map<string, string[]> {
  return new Map(books.map((book) => [book.agent, activeLessonsOf(book)]));
}

/** Those that the agents are running with. */
export async function activeLessons({ settings, lessons }: Engine): Promise<Map<string, string[]>> {
  return lessonsIn(settings.learning ? await lessons.books() : []);
}
