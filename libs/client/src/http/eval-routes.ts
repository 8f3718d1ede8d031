import type {
  CaseFile,
  CaseSource,
  CaseSourceQuery,
  CommittedCase,
  Fork,
  LessonBook,
  NewFork,
  NewStudy,
} from '@app/protocol';
import type { Page, Scene, SceneQuery, Study, StudyQuery } from '@app/protocol';
import { path, Routes } from './routes.js';

export class EvalRoutes extends Routes {
  scene(sessionId: string, query: SceneQuery): Promise<Scene> {
    return this.http.get(path`/v1/sessions/${sessionId}/scene`, query);
  }

  fork(sessionId: string, changes: NewFork): Promise<Fork> {
    return this.http.send('POST', path`/v1/sessions/${sessionId}/forks`, changes);
  }

  /** Newest first. */
  sources(query?: Partial<CaseSourceQuery>): Promise<Page<CaseSource>> {
    return this.http.get('/v1/case-sources', query);
  }

  caseFrom(sourceId: string): Promise<CaseFile> {
    return this.http.get(path`/v1/case-sources/${sourceId}/case`);
  }

  cases(): Promise<Page<CommittedCase>> {
    return this.http.get('/v1/cases');
  }

  start(study: NewStudy): Promise<Study> {
    return this.http.send('POST', '/v1/studies', study);
  }

  /** Newest first. */
  studies(query?: Partial<StudyQuery>): Promise<Page<Study>> {
    return this.http.get('/v1/studies', query);
  }

  study(id: string): Promise<Study> {
    return this.http.get(path`/v1/studies/${id}`);
  }
}

export class LessonRoutes extends Routes {
  list(): Promise<Page<LessonBook>> {
    return this.http.get('/v1/lessons');
  }

  /** `version` is the active one. */
  rollBack(agent: string, version: number): Promise<LessonBook> {
    return this.http.send('POST', path`/v1/lessons/${agent}/rollback`, { version });
  }
}
