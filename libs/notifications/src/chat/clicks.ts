import { setTimeout as sleep } from 'node:timers/promises';
import type { ActionEvent, Chat, ModalResponse, ModalSubmitEvent } from 'chat';
import { z } from 'zod';
import { ApprovalService } from '@app/engine';
import { decisionSchema, parseInput, Refusal, type User } from '@app/protocol';
import type { Surroundings } from '../channel.js';
import { BUTTONS, notePost, REASON, reasonForm } from './posts.js';

/** Slack waits three seconds for an answer, and Teams longer. */
export const ANSWER_WITHIN_MS = 2500;

const UNKNOWN = 'It is not known whether your decision counted. Look at the card before you try again.';

type Click = Pick<ActionEvent, 'adapter' | 'user' | 'raw'>;

const slackTeams = z.object({ user: z.object({ team_id: z.string() }), team: z.object({ id: z.string() }) });

/** In a shared channel. Their own organisation says what their email is. */
function isOutsider(raw: unknown): boolean {
  const { data } = slackTeams.safeParse(raw);
  return data !== undefined && data.user.team_id !== data.team.id;
}

const forbidden = (message: string): Refusal => new Refusal('forbidden', message);

/** Turns a click into an ordinary decision, by the account that has the clicker's email. */
export class Clicks {
  constructor(private readonly around: Surroundings) {}

  listenTo(bot: Chat): void {
    bot.onAction(Object.values(BUTTONS), (event) => this.onButton(event));
    bot.onModalSubmit((event) => this.onReason(event));
  }

  private async onButton(event: ActionEvent): Promise<void> {
    const { actionId, value = '', adapter, threadId, triggerId, user } = event;
    if (actionId === BUTTONS.explain) {
      // The event's own method first fetches the post from Slack, which takes another scope and some of the three seconds.
      const form = reasonForm(value);
      await (triggerId && adapter.openModal ? adapter.openModal(triggerId, form) : event.openModal(form));
      return;
    }
    const problem = await this.decide(event, value, actionId === BUTTONS.approve ? 'approve' : 'reject');
    if (problem)
      await adapter.postEphemeral?.(adapter.channelIdFromThreadId(threadId), user.userId, notePost(adapter, problem));
  }

  private async onReason(event: ModalSubmitEvent): Promise<ModalResponse | undefined> {
    const deciding = this.decide(event, event.callbackId, 'reject', event.values[REASON]?.trim() || undefined);
    const problem = await Promise.race([deciding, sleep(ANSWER_WITHIN_MS, UNKNOWN, { ref: false })]);
    return problem ? { action: 'errors', errors: { [REASON]: problem } } : undefined;
  }

  /** Gives what to tell the clicker, unless it counted. */
  private async decide(
    click: Click,
    value: string,
    decision: 'approve' | 'reject',
    reason?: string,
  ): Promise<string | undefined> {
    const { runtime } = this.around;
    const [id = '', digest] = value.split(' ');
    try {
      const user = await this.accountOf(click);
      if (!user.roles.includes('reviewer')) throw forbidden('Deciding a card takes the reviewer role.');
      await new ApprovalService(runtime).decide(
        user,
        id,
        parseInput(decisionSchema, { decision, digest, reason }),
        click.adapter.name,
      );
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return `That click decided nothing. ${error.message}`;
      runtime.log.error({ err: error, approvalId: id }, 'A click could not be handled.');
      return UNKNOWN;
    }
  }

  private async accountOf({ adapter, user, raw }: Click): Promise<User> {
    if (isOutsider(raw)) throw forbidden('You are in another workspace than this app. Decide in the console.');
    const email = (await adapter.getUser?.(user.userId))?.email;
    if (!email) throw forbidden('Your email could not be read from your profile. Try again, or decide in the console.');
    const [account, other] = await this.around.staff.withEmail(email);
    if (!account) throw forbidden(`No enabled staff account has your email, ${email}. An admin can invite you.`);
    if (other)
      throw forbidden(
        `Two staff accounts have your email, ${email}. Decide in the console, or have an admin disable one.`,
      );
    return account;
  }
}
