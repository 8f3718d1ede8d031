// The written rules of τ-bench's airline, as checks. Spread them into a config: `tools: { cancel_reservation: { checks } }`.
import type { CallCheck, CallCheckInput } from 'countersign';
import { z } from 'zod';
import {
  cabinSchema,
  type Customer,
  customerIn,
  isSameLeg,
  type Leg,
  legSchema,
  offersIn,
  type Reservation,
  reservationsIn,
  type Route,
} from './records.js';

/** The airline's clock stands still at this time, which its records give with no zone. */
const NOW = '2024-05-15T15:00:00';
const TODAY = NOW.slice(0, 10);
const DAY_MS = 86_400_000;

const FREE_BAGS = {
  regular: { basic_economy: 0, economy: 1, business: 2 },
  silver: { basic_economy: 1, economy: 2, business: 3 },
  gold: { basic_economy: 2, economy: 3, business: 3 },
};
const MAX_PAYMENTS = { certificate: 1, credit_card: 1, gift_card: 3 };
const MAX_PASSENGERS = 5;

const AIRLINE_CANCELLED = /\b(airline|you) (has |have )?cancell?ed\b|\bflight (was|has been|got) cancell?ed\b/i;

const legsSchema = z.array(legSchema);
const bagsSchema = z.object({ total_baggages: z.number(), nonfree_baggages: z.number() });
const bookingSchema = bagsSchema.extend({
  origin: z.string(),
  destination: z.string(),
  flight_type: z.string(),
  cabin: cabinSchema,
  flights: legsSchema,
  passengers: z.array(z.unknown()),
  payment_methods: z.array(z.object({ payment_id: z.string() })),
});

type Verdict = true | string;

const rule = (name: string, check: (input: CallCheckInput) => Verdict): CallCheck => ({ name, check });

/** It passes where the reservation was never read, since `wasRead` says so once. */
const onReservation = (name: string, check: (reservation: Reservation, input: CallCheckInput) => Verdict): CallCheck =>
  rule(name, (input) => {
    const reservation = reservationsIn(input.calls).get(input.args.reservation_id);
    return reservation ? check(reservation, input) : true;
  });

const wasRead = rule(
  'reservation-read',
  ({ args, calls }) =>
    reservationsIn(calls).has(args.reservation_id) ||
    `The reservation ${String(args.reservation_id)} was never looked up.`,
);

const customerSaid = ({ messages }: CallCheckInput, words: RegExp): boolean =>
  messages.some(({ role, text }) => role === 'user' && words.test(text));

const flownIn = ({ flights }: Reservation): Leg[] => flights.filter(({ date }) => date < TODAY);

/** The flights must be known, join up, and go where the trip does. */
function routeVerdict(legs: Leg[], known: (Leg & Route)[], trip: Route & { flight_type: string }): Verdict {
  let at = trip.origin;
  const stops: string[] = [];
  for (const leg of legs) {
    const flight = known.find((one) => isSameLeg(one, leg));
    if (!flight) return `No search offered the flight ${leg.flight_number} on ${leg.date}.`;
    if (flight.origin !== at)
      return `The flight ${leg.flight_number} leaves from ${flight.origin}, and the traveller is in ${at}.`;
    stops.push((at = flight.destination));
  }
  const end = trip.flight_type === 'round_trip' ? trip.origin : trip.destination;
  return (
    (at === end && stops.includes(trip.destination)) ||
    `These flights do not make the ${trip.flight_type} from ${trip.origin} to ${trip.destination}.`
  );
}

function bagsVerdict(
  bags: z.infer<typeof bagsSchema>,
  { cabin, passengers }: Pick<Reservation, 'cabin' | 'passengers'>,
  customer?: Customer,
): Verdict {
  const paidAs = (membership: Customer['membership']): number =>
    Math.max(0, bags.total_baggages - FREE_BAGS[membership][cabin] * passengers.length);
  if (!customer)
    return paidAs('regular') === 0 && bags.nonfree_baggages === 0
      ? true
      : 'The free bags depend on the membership, which was never looked up.';
  const paid = paidAs(customer.membership);
  return (
    bags.nonfree_baggages === paid ||
    `A ${customer.membership} member in ${cabin} pays for ${paid} of these bags, not ${bags.nonfree_baggages}.`
  );
}

const paysByCard = onReservation('payment', ({ user_id }, { args, calls }) => {
  const [id, customer] = [String(args.payment_id), customerIn(calls, user_id)];
  if (id.startsWith('certificate'))
    return 'A change is paid with a gift card or a credit card, not with a certificate.';
  return !customer || id in customer.payment_methods || `${id} is not in the customer’s profile.`;
});

const checks: Record<string, CallCheck[]> = {
  book_reservation: [
    rule(
      'passengers',
      ({ args }) =>
        bookingSchema.parse(args).passengers.length <= MAX_PASSENGERS ||
        `A reservation has at most ${MAX_PASSENGERS} passengers.`,
    ),
    rule('route', ({ args, calls }) => {
      const booking = bookingSchema.parse(args);
      const booked = [...reservationsIn(calls).values()].flatMap(({ flights }) => flights);
      return routeVerdict(booking.flights, [...offersIn(calls), ...booked], booking);
    }),
    rule('payment', ({ args, calls }) => {
      const ids = bookingSchema.parse(args).payment_methods.map(({ payment_id }) => payment_id);
      const customer = customerIn(calls, args.user_id);
      const foreign = ids.find((id) => !(id in (customer?.payment_methods ?? {})));
      if (foreign) return `${foreign} was not read in the customer’s profile.`;
      const over = Object.entries(MAX_PAYMENTS).find(
        ([kind, most]) => ids.filter((id) => id.startsWith(kind)).length > most,
      );
      return over ? `A reservation takes at most ${over[1]} of the kind ${over[0]}.` : true;
    }),
    rule('bags', ({ args, calls }) => {
      const booking = bookingSchema.parse(args);
      return bagsVerdict(booking, booking, customerIn(calls, args.user_id));
    }),
  ],
  cancel_reservation: [
    wasRead,
    onReservation(
      'not-flown',
      (reservation) =>
        flownIn(reservation).length === 0 || 'Part of this trip has been flown, so only a human agent can help.',
    ),
    onReservation('may-cancel', ({ created_at, cabin, insurance }, input) => {
      const isFresh = Date.parse(`${NOW}Z`) - Date.parse(`${created_at}Z`) <= DAY_MS;
      if (isFresh || cabin === 'business' || customerSaid(input, AIRLINE_CANCELLED)) return true;
      // Whether the insurance covers the customer's reason takes judgement, which is left to a reviewer.
      return insurance === 'yes' || `This ${cabin} trip was booked over 24 hours ago and has no insurance.`;
    }),
  ],
  update_reservation_flights: [
    wasRead,
    paysByCard,
    onReservation('basic-economy', ({ cabin, flights }, { args }) => {
      const legs = legsSchema.parse(args.flights);
      const isUnchanged =
        legs.length === flights.length && legs.every((leg) => flights.some((one) => isSameLeg(one, leg)));
      return (
        cabin !== 'basic_economy' || isUnchanged || 'The flights of a basic economy reservation cannot be changed.'
      );
    }),
    onReservation('route', (reservation, { args, calls }) =>
      routeVerdict(legsSchema.parse(args.flights), [...reservation.flights, ...offersIn(calls)], reservation),
    ),
    onReservation('not-flown', (reservation, { args }) => {
      const dropped = flownIn(reservation).find(
        (flown) => !legsSchema.parse(args.flights).some((leg) => isSameLeg(leg, flown)),
      );
      return dropped
        ? `The flight ${dropped.flight_number} on ${dropped.date} has been flown, and cannot be changed.`
        : true;
    }),
  ],
  update_reservation_baggages: [
    wasRead,
    paysByCard,
    onReservation(
      'only-adds',
      ({ total_baggages: before }, { args }) =>
        bagsSchema.parse(args).total_baggages >= before ||
        `The reservation has ${before} bags, and none can be removed.`,
    ),
    onReservation('bags', (reservation, { args, calls }) =>
      bagsVerdict(bagsSchema.parse(args), reservation, customerIn(calls, reservation.user_id)),
    ),
  ],
  update_reservation_passengers: [
    wasRead,
    onReservation(
      'same-number',
      ({ passengers }, { args }) =>
        z.array(z.unknown()).parse(args.passengers).length === passengers.length ||
        `The reservation has ${passengers.length} passengers, and that cannot change.`,
    ),
  ],
  send_certificate: [
    rule('compensation', ({ args, calls }) => {
      const isMember = (customerIn(calls, args.user_id)?.membership ?? 'regular') !== 'regular';
      const eligible = [...reservationsIn(calls).values()].filter(
        ({ cabin, insurance }) => isMember || insurance === 'yes' || cabin === 'business',
      );
      if (eligible.length === 0)
        return 'No reservation was read that is insured, in business, or of a silver or gold member.';
      const wasChanged = ({ reservation_id: id }: Reservation): boolean =>
        calls.some(
          ({ tool, arguments: asked, output }) =>
            /^(cancel_reservation|update_reservation_flights)$/.test(tool) &&
            asked.reservation_id === id &&
            typeof output === 'object',
        );
      const fits = (one: Reservation): boolean =>
        args.amount === 100 * one.passengers.length || (args.amount === 50 * one.passengers.length && wasChanged(one));
      return (
        eligible.some(fits) ||
        'A certificate is $100 a passenger for a cancelled flight, or $50 for a delayed one once the trip is changed or cancelled.'
      );
    }),
  ],
};

export default checks;
