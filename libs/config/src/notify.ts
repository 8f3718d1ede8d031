import type { Approval, NeedsPerson } from '@app/protocol';
import type { Duration } from './duration.js';

/** What a post or a mail for staff can leave out. With `arguments` go the summary and the findings, which repeat them. */
export type Hidden = 'arguments' | 'customer';

export interface ChatTarget {
  /** A Chat SDK adapter, such as `createSlackAdapter()`. Targets on one platform share one. */
  adapter: { readonly name: string };
  /** The channel's id, not its name. */
  channel: string;
  /** Only the cards of these rules. */
  rules?: string[];
  /** Only what is for one of these roles. A card whose rule lists none is for `reviewer`. */
  roles?: string[];
  hide?: Hidden[];
}

export interface NotifiedCustomer {
  id: string;
  issuer: string;
  name: string;
  claims: Record<string, unknown>;
}

/** `id` is the same on every attempt. `url` is missing without a `publicUrl` or a `customerUrl`. */
export type Notification = { id: string; text: string; url?: string } & (
  | { type: 'card.opened' | 'card.escalated' | 'card.changed'; sessionId: string; card: Approval }
  | { type: 'session.needs_person'; sessionId: string; cause: NeedsPerson['cause'] | undefined }
  | { type: 'customer.unseen'; sessionId: string; customer: NotifiedCustomer }
  | { type: 'test' }
);

export interface NotifyConfig {
  chat?: ChatTarget[];
  email?: {
    /** `smtp://` or `smtps://`, with nodemailer's options in the query. */
    url: string;
    /** `desk@example.com`, or `Desk <desk@example.com>`. */
    from: string;
    /** How long an answer may go unseen before it is mailed. Default: `2m`. With `false`, customers get no mail. */
    customersAfter?: Duration | false;
    /** How long cards are gathered for one mail. Default: `30s`. */
    digestAfter?: Duration;
    hide?: Hidden[];
  };
  /** For SMS or a pager. `send` is called again later if it throws. It hears of customers only with `customersAfter`. */
  callback?: { send: (notification: Notification) => unknown; customersAfter?: Duration };
  /** Your own page for a conversation. Default: the chat at `publicUrl`. */
  customerUrl?: (conversation: { sessionId: string; entry?: string; customer: NotifiedCustomer }) => string;
}
