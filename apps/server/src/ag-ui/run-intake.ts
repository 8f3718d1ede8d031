import { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { ApprovalService, FileService, SessionService } from '@app/engine';
import { type RunInput, type Session, type SessionEvent, type ThreadMessage, type User, allItems } from '@app/protocol';
import { isObject, newMessageSchema, parseInput, Refusal, threadStartSchema } from '@app/protocol';
import { isOurAnswer, threadMessageOf } from './thread.js';

/** A run whose input has been stored. */
export interface Run {
  user: User;
  input: RunInput;
  /** The session and its events, as they were before that. */
  session: Session;
  earlier: SessionEvent[];
  hasMessage: boolean;
}

const partSchema = z.union(
  [
    z.object({ type: z.literal('text'), text: z.string() }),
    z.object({ source: z.object({ type: z.literal('data'), value: z.base64() }) }),
  ],
  'must be text, or a file as base64 data. No address is fetched',
);

const userMessageSchema = z.object({
  content: z.preprocess(
    (text) => (typeof text === 'string' ? [{ type: 'text', text }] : text),
    z.array(partSchema).max(100),
  ),
});

/** Stores what a run brings. Each part of that happens once, so a run that was refused half way can be sent again. */
@Injectable()
export class RunIntake {
  constructor(
    private readonly sessions: SessionService,
    private readonly approvals: ApprovalService,
    private readonly files: FileService,
  ) {}

  async take(user: User, input: RunInput): Promise<Run> {
    const { threadId, forwardedProps, messages, resume } = input;
    const start = isObject(forwardedProps)
      ? parseInput(threadStartSchema, input).forwardedProps.countersign
      : undefined;
    const session = await this.sessions.create(user, { ...start, clientId: `ag-ui ${threadId}` });
    const earlier = await allItems((cursor) =>
      this.sessions.events(user, session.id, { after: Number(cursor ?? 0), limit: 500 }),
    );
    const stored = new Set(earlier.map((event) => threadMessageOf(event)?.id));
    for (const answer of resume ?? []) await this.answer(user, session, answer);
    // What we have answered once is not new, even if its session has been erased since.
    const unanswered = messages.slice(messages.findLastIndex(isOurAnswer) + 1).filter(({ role }) => role === 'user');
    const fresh = unanswered.filter(({ id }) => !stored.has(id));
    for (const message of fresh) {
      await this.send(user, session, message).catch((error: unknown) => {
        // A client keeps a message that was refused, which must not stand in the way of its next.
        const isUnfit = error instanceof Refusal && (error.code === 'invalid' || error.code === 'too_large');
        if (!isUnfit || message === unanswered.at(-1)) throw error;
      });
    }
    return { user, input, session, earlier, hasMessage: fresh.length > 0 };
  }

  private async answer(user: User, session: Session, answer: NonNullable<RunInput['resume']>[number]): Promise<void> {
    const { id, sessionId, action, digest = '' } = await this.approvals.get(user, answer.interruptId);
    if (sessionId !== session.id || action !== 'confirm')
      throw new Refusal('invalid', 'resume: this thread has no such interrupt.', { field: 'resume' });
    try {
      if (answer.status === 'cancelled') await this.approvals.withdraw(user, id);
      else await this.approvals.decide(user, id, { decision: answer.payload.approved ? 'approve' : 'reject', digest });
    } catch (error) {
      // A client has to answer every interrupt to go on, even one that has closed since.
      if (!(error instanceof Refusal && error.code === 'already_decided')) throw error;
    }
  }

  private async send(user: User, session: Session, message: ThreadMessage): Promise<void> {
    const { content } = parseInput(userMessageSchema, message);
    const text = content.flatMap((part) => ('text' in part ? [part.text] : [])).join('\n\n');
    const fileIds: string[] = [];
    for (const part of content) {
      if (!('source' in part)) continue;
      const chunks = Readable.from([Buffer.from(part.source.value, 'base64')]);
      fileIds.push((await this.files.upload(user, session.id, { chunks })).id);
    }
    await this.sessions.send(user, session.id, parseInput(newMessageSchema, { text, fileIds, clientId: message.id }));
  }
}
