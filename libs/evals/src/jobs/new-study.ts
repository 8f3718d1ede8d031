import type { Person, Study } from '@app/protocol';
import { newId } from '@app/store';

export function newStudy(kind: Study['kind'], by: Person | null): Study {
  const createdAt = new Date().toISOString();
  return { id: newId('stu'), kind, status: 'running', by, problem: null, evaluation: null, learning: null, createdAt };
}
