// What `settingsFor` keeps from compiling. The type check fails if one of these ever compiles.
import { tool } from '@openai/agents';
import { settingsFor } from 'countersign';
import { z } from 'zod';

const parameters = z.object({ order: z.string(), amount: z.number(), day: z.coerce.date() });
const refund = tool({ name: 'refund', description: 'Pays money back.', parameters, execute: () => 'Paid.' });

settingsFor(refund, {
  preview: ({ amount, day }) => ({ summary: `${amount.toFixed(2)} on ${day.slice(0, 10)}` }),
  // @ts-expect-error -- The tool has no such argument.
  verify: ({ amuont }) => amuont === 1,
  // @ts-expect-error -- The amount is a number.
  checks: [{ name: 'whole', check: ({ args }) => args.amount.endsWith('.00') }],
});

// @ts-expect-error -- The annotation does not fit the tool.
settingsFor(refund, { preview: (args: { order: number }) => ({ summary: String(args.order) }) });
