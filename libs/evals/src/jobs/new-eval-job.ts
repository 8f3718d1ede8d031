import type { Person, EvalJob } from '@app/protocol';
import { newId } from '@app/store';

export function newEvalJob(kind: EvalJob['kind'], by: Person | null): EvalJob {
  const createdAt = new Date().toISOString();
  return { id: newId('stu'), kind, status: 'running', by, problem: null, evaluation: null, learning: null, createdAt };
}
