import type { Call, CallQuery, EventQuery, JsonObject, OpenWorkflow, Page, PageQuery, Session } from '@app/protocol';
import type { SessionEvent, SessionQuery } from '@app/protocol';

/** What the checks before a deploy read: from the database, or from the server that has it open. */
export interface Records {
  sessions(query: SessionQuery): Promise<Page<Pick<Session, 'id' | 'agent' | 'status'> & { entry?: string | null }>>;
  session(id: string): Promise<{ entry?: string | null; input?: JsonObject | null } | null>;
  events(sessionId: string, query: EventQuery): Promise<Page<SessionEvent>>;
  calls(query: CallQuery): Promise<Page<Call>>;
  workflows(query: PageQuery): Promise<Page<OpenWorkflow>>;
}

export const PAGE_SIZE = 500;
