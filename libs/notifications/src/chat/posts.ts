import type { CardChild, CardElement, ModalElement } from 'chat';
import type { Settings, TargetSettings } from '@app/config';
import { type Approval, type EventData, listOf, standingOf, STATUSES, VERBS, whyStopped } from '@app/protocol';
import type { SessionRow } from '@app/store';
import { cardUrl, causeOf, customerOf, sessionUrl, subjectOf, utcOf } from '../news/staff-words.js';
import { clipped, type Markup, markupOf } from './markup.js';

/** Slack takes 3,000 characters in a section, and 4,000 bytes in all when a post is updated. */
const SUBJECT_BYTES = 2400;
const LINE_BYTES = 300;
const NAME_BYTES = 80;
const MAX_VOTES_SHOWN = 4;

export const BUTTONS = { approve: 'approve', reject: 'reject', explain: 'reject-with-reason' } as const;
export const REASON = 'reason';

type Line = string | false | null | undefined;

function section({ lineBreak }: Markup, lines: Line[]): CardChild[] {
  const content = lines.filter(Boolean).join(lineBreak);
  return content ? [{ type: 'text', content }] : [];
}

const linkTo = (label: string, url: string | undefined): CardChild[] => (url ? [{ type: 'link', label, url }] : []);

/** All that a decision rests on. Undefined if it does not fit. */
function wholeSubject(card: Approval, markup: Markup): string[] | undefined {
  const { literal, prose } = markup;
  const { arguments: args = {}, findings = [], guidance, earlier = [], why } = card;
  const texts = [
    subjectOf(card, []),
    ...Object.entries(args).map(([key, value]) => `${key}: ${JSON.stringify(value)}`),
  ];
  if (texts.join('').length > SUBJECT_BYTES) return undefined;
  const lines = [
    ...texts.map(literal),
    ...findings.map(({ message }) => `A check found: ${literal(message)}`),
    earlier.length > 0 && 'The same call came up earlier in this conversation.',
    card.replaces && 'It replaces a card that went out of date.',
    why ? `Why: ${literal(whyStopped(card))}` : prose(whyStopped(card)),
    guidance && `Guidance: ${prose(guidance)}`,
  ].filter((line) => typeof line === 'string');
  return Buffer.byteLength(lines.join(markup.lineBreak)) <= SUBJECT_BYTES ? lines : undefined;
}

function termsOf(card: Approval, markup: Markup): Line[] {
  const { status, roles = [], approvals = 1, escalation, expiresAt, votes = [], edits = [] } = card;
  const nameOf = ({ by }: { by: { name: string } }): string => clipped(markup, by.name, NAME_BYTES);
  const anyOf = (names: string[]): string => clipped(markup, listOf(names, 'disjunction'), NAME_BYTES);
  const [isOpen, edit] = [status === 'pending', edits.at(-1)];
  return [
    edit && `${nameOf(edit)} edited the arguments, so earlier votes no longer count.`,
    votes.length > MAX_VOTES_SHOWN && `${votes.length} votes, of which the last:`,
    ...votes.slice(-MAX_VOTES_SHOWN).map((vote) => `${nameOf(vote)} ${VERBS[vote.decision]}.`),
    isOpen &&
      `It takes ${approvals > 1 ? `${approvals} reviewers` : 'one reviewer'}${roles.length > 0 ? ` with the role ${anyOf(roles)}` : ''}.`,
    isOpen && escalation?.done && `It has been escalated to ${anyOf(escalation.roles)}.`,
    isOpen && expiresAt && `Without a decision it expires ${utcOf(expiresAt)}.`,
    status === 'stale' && `${STATUSES.stale[0]}: things changed after this card opened, so it no longer counts.`,
  ];
}

/** A button names the card and the version of it that its post shows. */
function buttonsFor({ id, digest }: Approval): CardChild {
  const button = { type: 'button', value: `${id} ${digest}` } as const;
  return {
    type: 'actions',
    children: [
      { ...button, id: BUTTONS.approve, label: 'Approve', style: 'primary' },
      { ...button, id: BUTTONS.reject, label: 'Reject', style: 'danger' },
      { ...button, id: BUTTONS.explain, label: 'Give a reason to reject…', actionType: 'modal' },
    ],
  };
}

/** It has buttons only if it shows all of the arguments, since nobody may approve what they could not see. */
export function cardPost(settings: Settings, { adapter, hide }: TargetSettings, card: Approval): CardElement {
  const markup = markupOf(adapter);
  const isCall = card.kind === 'tool' || card.kind === 'handoff';
  const isHidden = hide.includes('arguments');
  const whole = isHidden || card.kind === 'lesson' || card.kind === 'content' ? undefined : wholeSubject(card, markup);
  const customer = customerOf(card, hide);
  const isOpen = card.status === 'pending';
  const whyNoButtons = !isCall
    ? ''
    : isHidden
      ? 'Its arguments are not shown here. '
      : 'Its arguments and findings do not fit here. ';
  return {
    type: 'card',
    title: standingOf(card)[0],
    children: [
      ...section(markup, whole ?? [clipped(markup, subjectOf(card, hide), LINE_BYTES)]),
      ...section(markup, [
        customer && `Customer: ${clipped(markup, customer, NAME_BYTES)}`,
        card.tool && `Tool: ${clipped(markup, `${card.agent}.${card.tool}`, NAME_BYTES)}`,
        ...termsOf(card, markup),
        isOpen && !(isCall && whole) && `${whyNoButtons}Decide it in the console.`,
      ]),
      ...(isOpen && isCall && whole ? [buttonsFor(card)] : []),
      ...linkTo(
        isOpen && isCall ? 'Open the card, to read the conversation or edit' : 'Open the card',
        cardUrl(settings, card.id),
      ),
    ],
  };
}

export function escalationPost(settings: Settings, { adapter, hide }: TargetSettings, card: Approval): CardElement {
  const markup = markupOf(adapter);
  const roles = clipped(markup, listOf(card.escalation?.roles ?? [], 'disjunction'), NAME_BYTES);
  const lines = [clipped(markup, subjectOf(card, hide), LINE_BYTES), `It is still open, and has come to ${roles}.`];
  return {
    type: 'card',
    title: 'Escalated',
    children: [...section(markup, lines), ...linkTo('Open the card', cardUrl(settings, card.id))],
  };
}

export function needsPersonPost(
  settings: Settings,
  { adapter, hide }: TargetSettings,
  session: SessionRow,
  data: EventData<'session.needs_person'>,
): CardElement {
  const markup = markupOf(adapter);
  const lines = [
    causeOf(data),
    !hide.includes('customer') && `Customer: ${clipped(markup, session.user.name, NAME_BYTES)}`,
    // A model wrote it, and may have put anything in.
    hide.length === 0 && data.reason && clipped(markup, data.reason, LINE_BYTES),
  ];
  const children = [...section(markup, lines), ...linkTo('Open the session', sessionUrl(settings, session.id))];
  return { type: 'card', title: 'A conversation needs a person', children };
}

export function notePost(adapter: { name: string }, note: string): CardElement {
  return { type: 'card', children: [{ type: 'text', content: markupOf(adapter).prose(note) }] };
}

/** Teams gives back no metadata, so the button's value travels as the form's id. */
export function reasonForm(value: string): ModalElement {
  const label = 'The reason. The model reads it, and may repeat it to the customer.';
  return {
    type: 'modal',
    callbackId: value,
    title: 'Reject',
    submitLabel: 'Reject',
    children: [{ type: 'text_input', id: REASON, label, multiline: true, maxLength: 3000 }],
  };
}
