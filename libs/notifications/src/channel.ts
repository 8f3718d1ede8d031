import type { Runtime } from '@app/engine';
import type { EventType, SiteLook, User } from '@app/protocol';
import type { DeliveryRow, Draft } from '@app/store';

/** The staff accounts that are not disabled. */
export interface Staff {
  withEmail(email: string): Promise<User[]>;
  wantingMail(): Promise<User[]>;
  linkFor(
    accountId: string,
    purpose: 'invitation' | 'reset',
    askedAt: string,
  ): Promise<{ path: string; expiresAt: string; hasPassword: boolean } | undefined>;
}

/** What the channels are plugged into. */
export interface Surroundings {
  runtime: Runtime;
  staff: Staff;
  /** An entry's look, in the nearest language on offer. */
  lookOf: (entry: string | undefined, languages: string[]) => SiteLook;
}

/** Something that a commit wants sent. */
export interface Notice {
  url: string;
  type: EventType;
  topic?: string;
  body: string;
  /** In milliseconds. */
  after?: number;
}

/** By the time of sending, there was nothing left to say. */
export interface Needless {
  because: string;
}

/** One way of reaching the world outside. */
export interface Channel {
  /** How many sends to one place may be under way on a node. */
  readonly width: number;
  /** Runs inside the commit, so it reads only the draft. */
  noticesIn(draft: Draft): Notice[];
  /** Rejects if it did not arrive. It may be called again for the same delivery. */
  send(delivery: DeliveryRow, attempt: { isFirst: boolean }): Promise<Needless | undefined>;
}

/** A failure that another attempt would not mend. */
export class Undeliverable extends Error {
  override readonly name = 'Undeliverable';
}

/** The other side has asked for a pause, which uses up no attempt. */
export class SlowDown extends Error {
  override readonly name = 'SlowDown';

  constructor(
    readonly ms: number,
    options?: ErrorOptions,
  ) {
    super('It has asked us to slow down.', options);
  }
}

/** It is tried again even so, since a newer node may have it. */
export const notInConfig = (what: string): Error => new Error(`This ${what} is not in the config.`);
