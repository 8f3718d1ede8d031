import { all, calls, handsTo, type Reply, says } from '../../../e2e/support/fake-model.js';

export interface Turn {
  message: string;
  /** The model's replies, up to its answer or to the call that waits for approval. */
  replies: Reply[];
  /** `aside` is said while the card is open. `answer` follows the approval. */
  pause?: { aside?: { message: string; answer: Reply }; answer: Reply };
}

const TOPICS = 'parcel invoice voucher warranty courier locker receipt coupon battery charger'.split(' ');
const STEPS = ['Find the orders', 'Check them', 'Settle up'];
const PLAN_EVERY = 20;
const words = (count: number): string => 'word '.repeat(count);

/** An earlier session of the same customer, which leaves two memories on each topic. */
export const TEACHING: Turn = {
  message: 'Remember these.',
  replies: [
    ...['Once complained about a', 'Wants an email about every'].map((start) =>
      all(...TOPICS.map((topic) => calls('remember', { text: `${start} ${topic}.` }))),
    ),
    says('Noted.'),
  ],
};

/** A plan is made in one turn, and a step of it is finished in every other turn after that. */
function planning(turn: number): Reply[] {
  const step = ((turn % PLAN_EVERY) - 6) / 2;
  const steps = STEPS.map((title) => ({ title, check: null }));
  if (step === 0) return [calls('make_plan', { goal: `Settle case ${turn}`, steps })];
  return STEPS[step - 1] ? [calls('finish_step', { step, result: `Done in turn ${turn}.` })] : [];
}

function turnAt(turn: number, hasPlan: boolean): Turn {
  const order = `A-${turn}`;
  const message = `${order} ${TOPICS[Math.floor(turn / 3) % TOPICS.length]} ${words(58)}`;
  const answer = says(`${order} ${words(140)}`);
  const first = [...(turn === 3 ? [handsTo('Billing')] : []), ...(hasPlan ? planning(turn) : [])];
  const replies = [...first, calls('lookup', { order })];
  if (turn % 5 !== 0) return { message, replies: [...replies, answer] };
  const aside = { message: `Any news of ${order}?`, answer: says(`${order} is with a reviewer.`) };
  return {
    message,
    replies: [...replies, calls('refund', { order })],
    pause: { aside: turn % 10 === 0 ? aside : undefined, answer },
  };
}

/** Turn 3 has a handoff. Every fifth has a refund that waits for approval, and in every tenth the customer speaks meanwhile. */
export function conversationOf(turns: number, hasPlan: boolean): Turn[] {
  return Array.from({ length: turns }, (_, index) => turnAt(index + 1, hasPlan));
}
