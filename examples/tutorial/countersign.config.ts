import { Agent, tool } from '@openai/agents';
import { defineConfig, settingsFor } from 'countersign';
import { z } from 'zod';
import { model, notice } from './scripted-model.js';

// Your own system goes here.
const bookings = new Map([
  ['B-1', { guest: 'Kim', price: 80 }],
  ['B-2', { guest: 'Kim', price: 950 }],
]);

const cancelBooking = tool({
  name: 'cancel_booking',
  description: 'Cancels a booking, and pays its price back.',
  parameters: z.object({ booking: z.string() }),
  execute: ({ booking }) => (bookings.delete(booking) ? `${booking} is cancelled.` : `There is no ${booking}.`),
});

export default defineConfig({
  app: 'my-desk',
  agent: new Agent({
    name: 'Front desk',
    instructions: 'Help guests with their bookings.',
    model,
    tools: [cancelBooking],
  }),
  tools: {
    ...settingsFor(cancelBooking, {
      effect: 'write',
      preview: ({ booking }) => {
        const price = bookings.get(booking)?.price ?? 0;
        return { summary: `Cancel ${booking}, and pay back $${price}`, facts: { price } };
      },
    }),
  },
  policy: [
    { name: 'costly', tool: 'cancel_booking', when: 'facts.price > 500', action: 'review' },
    { name: 'ask-the-guest', tool: 'cancel_booking', action: 'confirm' },
  ],
  site: { notice },
});
