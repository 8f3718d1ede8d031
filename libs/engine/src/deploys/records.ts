import type { Call, CallQuery, Page, Session, SessionQuery } from '@app/protocol';

/** What the checks before a deploy read: from the database, or from the server that has it open. */
export interface Records {
  sessions(query: SessionQuery): Promise<Page<Pick<Session, 'id' | 'agent' | 'status'>>>;
  calls(query: CallQuery): Promise<Page<Call>>;
}

export const PAGE_SIZE = 500;
