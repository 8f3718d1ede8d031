import type { Call, CallQuery, OpenWorkflow, Page, PageQuery, Session, SessionQuery } from '@app/protocol';

/** What the checks before a deploy read: from the database, or from the server that has it open. */
export interface Records {
  sessions(query: SessionQuery): Promise<Page<Pick<Session, 'id' | 'agent' | 'status'> & { entry?: string | null }>>;
  calls(query: CallQuery): Promise<Page<Call>>;
  workflows(query: PageQuery): Promise<Page<OpenWorkflow>>;
}

export const PAGE_SIZE = 500;
