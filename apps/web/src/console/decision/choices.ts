import { Check, type LucideIcon, Pencil, Reply, RotateCw, X } from 'lucide-react';
import type { Approval, DecisionName } from '@app/protocol';

/** Something that a reviewer can do with a card. */
export interface Choice {
  decision: DecisionName;
  label: string;
  icon: LucideIcon;
  /** Its key on the keyboard. */
  key: string;
  style?: 'primary' | 'danger';
  /** A choice with a form is sent from there. One without is sent at once. */
  form?: {
    explanation: string;
    submit: string;
    /** What goes to the model. */
    asks?: { field: 'reason' | 'result'; label: string; isRequired?: boolean };
    editsArguments?: boolean;
  };
}

const REASON = { field: 'reason', label: 'Reason for the model' } as const;

const APPROVE: Choice = { decision: 'approve', label: 'Approve', icon: Check, key: 'a', style: 'primary' };

const REJECT: Choice = {
  decision: 'reject',
  label: 'Reject…',
  icon: X,
  key: 'r',
  style: 'danger',
  form: { explanation: 'Nothing runs, and the model is told so.', submit: 'Reject', asks: REASON },
};

const EDIT: Choice = {
  decision: 'approve',
  label: 'Edit…',
  icon: Pencil,
  key: 'e',
  form: {
    explanation: 'Your arguments pass the policy afresh, and earlier votes no longer count.',
    submit: 'Approve with changes',
    editsArguments: true,
  },
};

const RESPOND: Choice = {
  decision: 'respond',
  label: 'Respond…',
  icon: Reply,
  key: 'p',
  form: {
    explanation: 'Nothing runs. The model takes what you write as the tool’s own answer.',
    submit: 'Respond',
    asks: { field: 'result', label: 'Answer for the model', isRequired: true },
  },
};

const BLOCK_FORM = { explanation: 'The model is told that the result was blocked.', submit: 'Block it', asks: REASON };

const UNKNOWN_OUTCOME: Choice[] = [
  {
    decision: 'mark_done',
    label: 'Mark as done…',
    icon: Check,
    key: 'd',
    form: {
      explanation: 'It is not run again. The model is told that it took effect.',
      submit: 'Mark as done',
      asks: { field: 'result', label: 'Result for the model' },
    },
  },
  {
    decision: 'mark_failed',
    label: 'Mark as failed…',
    icon: X,
    key: 'f',
    form: {
      explanation: 'It is not run again. The model is told that it did not take effect.',
      submit: 'Mark as failed',
      asks: REASON,
    },
  },
  {
    decision: 'retry',
    label: 'Run it again…',
    icon: RotateCw,
    key: 't',
    style: 'danger',
    form: { explanation: 'If the first attempt did take effect, it may now happen twice.', submit: 'Run it again' },
  },
];

export function choicesFor(card: Approval): Choice[] {
  const edit = Object.keys(card.arguments ?? {}).length > 0 ? [EDIT] : [];
  switch (card.kind) {
    case 'tool':
      return card.action === 'confirm' ? [APPROVE, REJECT] : [APPROVE, ...edit, RESPOND, REJECT];
    case 'handoff':
      return [APPROVE, ...(card.action === 'confirm' ? [] : edit), REJECT];
    case 'lesson':
      return [APPROVE, { ...REJECT, label: 'Reject', form: undefined }];
    case 'unknown_outcome':
      return UNKNOWN_OUTCOME;
    case 'content':
      return [
        { ...APPROVE, label: 'Let it through' },
        // The model hears a reason only when it is waiting for the text.
        { ...REJECT, label: 'Block it', form: card.withheld?.seam === 'toolOutput' ? BLOCK_FORM : undefined },
      ];
    case 'sample':
      return [
        { ...APPROVE, label: 'It was right' },
        { ...REJECT, label: 'It was wrong', form: undefined },
      ];
  }
}
