import type { Memory, MemoryQuery, Page } from '@app/protocol';
import { path, Routes } from './routes.js';

export class MemoryRoutes extends Routes {
  /** Newest first. */
  list(query?: Partial<MemoryQuery>): Promise<Page<Memory>> {
    return this.http.get('/v1/memories', query);
  }

  remove(id: string): Promise<void> {
    return this.http.send('DELETE', path`/v1/memories/${id}`);
  }
}
