/** What builders import from `countersign/nest`. Everything named here is a promise to them. */
export type { Approval, EventType, Page, Session, SessionEvent } from '@app/protocol';
export { CountersignModule } from './mount/countersign.module.js';
export { CountersignService } from './mount/countersign.service.js';
export type { CountersignOptions } from './mount/options.js';
