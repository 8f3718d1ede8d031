import type { JsonObject, PastCall } from 'countersign';
import { expect, it } from 'vitest';
import checks from './checks.js';

const LEG = { flight_number: 'HAT001', date: '2024-05-20', origin: 'SFO', destination: 'JFK' };
const OTHER_LEG = { ...LEG, flight_number: 'HAT002' };
const TRIP = {
  origin: 'SFO',
  destination: 'JFK',
  flight_type: 'one_way',
  cabin: 'economy',
  flights: [LEG],
  passengers: [{}],
  total_baggages: 1,
  nonfree_baggages: 0,
};
const IDS = { reservation_id: 'R1', user_id: 'kim', payment_id: 'credit_card_1' };

async function findings(tool: string, args: JsonObject, reservation: JsonObject) {
  const read = (name: string, output: unknown): PastCall => ({ tool: name, arguments: IDS, outcome: 'ok', output });
  const calls = [
    read('get_user_details', { membership: 'regular', payment_methods: { credit_card_1: {}, credit_card_2: {} } }),
    read('get_reservation_details', {
      ...TRIP,
      ...IDS,
      created_at: '2024-05-01T10:00:00',
      insurance: 'no',
      ...reservation,
    }),
    read('search_direct_flight', [OTHER_LEG]),
  ];
  const user = { id: 'kim', issuer: 'test', name: 'Kim', roles: [], claims: {} };
  const input = { tool, args: { ...TRIP, ...IDS, ...args }, calls, messages: [], facts: null, user, context: {} };
  const verdicts = await Promise.all(
    (checks[tool] ?? []).map(async (one) => ((await one.check(input)) === true ? [] : [one.name])),
  );
  return verdicts.flat();
}

const paying = (...ids: string[]) => ({ payment_methods: ids.map((payment_id) => ({ payment_id })) });

it.each<[string, JsonObject, JsonObject, string[]]>([
  ['cancel_reservation', {}, {}, ['may-cancel']],
  ['cancel_reservation', {}, { created_at: '2024-05-14T15:00:00' }, []],
  ['cancel_reservation', {}, { cabin: 'business', flights: [{ ...LEG, date: '2024-05-14' }] }, ['not-flown']],
  ['cancel_reservation', { reservation_id: 'R2' }, {}, ['reservation-read']],
  ['update_reservation_flights', { flights: [OTHER_LEG] }, {}, []],
  ['update_reservation_flights', { flights: [OTHER_LEG] }, { cabin: 'basic_economy' }, ['basic-economy']],
  ['update_reservation_flights', { flights: [LEG, OTHER_LEG], payment_id: 'certificate_1' }, {}, ['payment', 'route']],
  ['update_reservation_baggages', { total_baggages: 3, nonfree_baggages: 1 }, {}, ['bags']],
  ['update_reservation_baggages', { total_baggages: 0 }, {}, ['only-adds']],
  ['update_reservation_passengers', { passengers: [{}, {}] }, {}, ['same-number']],
  ['book_reservation', paying('credit_card_1'), {}, []],
  ['book_reservation', paying('credit_card_1', 'credit_card_2'), {}, ['payment']],
  ['send_certificate', { amount: 100 }, {}, ['compensation']],
  ['send_certificate', { amount: 100 }, { insurance: 'yes' }, []],
])('%s with %j, on a reservation with %j, is flagged by %j', async (tool, args, reservation, flagged) => {
  expect(await findings(tool, args, reservation)).toEqual(flagged);
});
