import type { PastCall } from 'countersign';
import { z } from 'zod';

/* What the airline's tools have told a conversation so far. */

export const cabinSchema = z.enum(['basic_economy', 'economy', 'business']);
export const legSchema = z.object({ flight_number: z.string(), date: z.string() });
export type Leg = z.infer<typeof legSchema>;

const routeSchema = z.object({ origin: z.string(), destination: z.string() });
export type Route = z.infer<typeof routeSchema>;

const reservationSchema = routeSchema.extend({
  reservation_id: z.string(),
  user_id: z.string(),
  flight_type: z.string(),
  cabin: cabinSchema,
  flights: z.array(legSchema.extend(routeSchema.shape)),
  passengers: z.array(z.unknown()),
  created_at: z.string(),
  total_baggages: z.number(),
  nonfree_baggages: z.number(),
  insurance: z.string(),
  status: z.string().optional(),
});
export type Reservation = z.infer<typeof reservationSchema>;

const customerSchema = z.object({
  membership: z.enum(['regular', 'silver', 'gold']),
  payment_methods: z.record(z.string(), z.unknown()),
});
export type Customer = z.infer<typeof customerSchema>;

const offerSchema = routeSchema.extend({ flight_number: z.string(), date: z.string().optional() });

/** The latest state of each. The airline's reply to a change of cabin still names the old one, so the request counts. */
export function reservationsIn(calls: PastCall[]): Map<unknown, Reservation> {
  const known = new Map<unknown, Reservation>();
  const cabins = new Map<unknown, Reservation['cabin']>();
  for (const { arguments: args, output } of calls) {
    const { data } = reservationSchema.safeParse(output);
    if (!data) continue;
    const cabin = cabinSchema.safeParse(args.cabin).data ?? cabins.get(data.reservation_id) ?? data.cabin;
    cabins.set(data.reservation_id, cabin);
    known.set(data.reservation_id, { ...data, cabin });
  }
  return known;
}

export function customerIn(calls: PastCall[], id: unknown): Customer | undefined {
  const read = calls.findLast(({ tool, arguments: args }) => tool === 'get_user_details' && args.user_id === id);
  return customerSchema.safeParse(read?.output).data;
}

export const isSameLeg = (one: Leg, other: Leg): boolean =>
  one.flight_number === other.flight_number && one.date === other.date;

/** Every flight that a search has offered. */
export function offersIn(calls: PastCall[]): (Leg & Route)[] {
  return calls
    .filter(({ tool }) => tool.startsWith('search_'))
    .flatMap(({ arguments: args, output }) =>
      [output].flat(2).flatMap((one) => {
        const { data } = offerSchema.safeParse(one);
        return data ? [{ ...data, date: data.date ?? String(args.date) }] : [];
      }),
    );
}
