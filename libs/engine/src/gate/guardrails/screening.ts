import { z } from 'zod';
import { type GuardrailVerdict, messageOf } from '@app/config';
import { cleanText, type EventData, type Stage } from '@app/protocol';
import type { Draft } from '@app/store';
import type { CallbackContext } from '../../runtime/callback-context.js';

/** A guardrail of any origin, bound to what it is checking. `fatal` is the SDK's `throwException`. */
export interface Guard {
  name: string;
  check(text: string): Promise<GuardrailVerdict & { fatal?: boolean }>;
}

export type Trip = Omit<EventData<'guardrail.tripped'>, 'callId' | 'messageId'>;

export interface Screening {
  action: 'pass' | 'review' | 'block';
  /** After every rewrite. */
  text: string;
  /** Fit for the model to read. */
  reason: string;
  /** Whether the block also ends the run. */
  fatal: boolean;
  trips: Trip[];
}

const verdictSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('pass') }),
  z.object({ action: z.literal('rewrite'), text: z.string().overwrite(cleanText) }),
  z.object({ action: z.enum(['block', 'review']), reason: z.string(), fatal: z.boolean().optional() }),
]);

/** Runs guardrails in order, each on the text that the one before left. One that fails in any way blocks. */
export async function screen(
  callbacks: CallbackContext,
  stage: Stage,
  guards: Guard[],
  original: string,
  mayWait: boolean,
): Promise<Screening> {
  const screening: Screening = { action: 'pass', text: original, reason: '', fatal: false, trips: [] };
  for (const guard of guards) {
    const found = { seam: stage, guardrail: guard.name };
    let verdict: z.infer<typeof verdictSchema>;
    try {
      verdict = verdictSchema.parse(await callbacks.bounded('The guardrail', () => guard.check(screening.text)));
    } catch (error) {
      if (mayWait) callbacks.rethrowOutage(error);
      const cause = error instanceof z.ZodError ? 'it gave no valid verdict' : messageOf(error);
      screening.trips.push({ ...found, action: 'block', reason: `It failed: ${cause}` });
      return { ...screening, action: 'block', reason: 'A safety check could not be made.' };
    }
    if (verdict.action === 'pass') continue;
    if (verdict.action === 'rewrite') {
      if (verdict.text !== screening.text) screening.trips.push({ ...found, action: 'rewrite' });
      screening.text = verdict.text;
      continue;
    }
    const { action, reason, fatal = false } = verdict;
    screening.trips.push({ ...found, action, reason });
    Object.assign(screening, { action, reason, fatal });
    if (action === 'block') break;
  }
  return screening;
}

export function recordTrips(draft: Draft, trips: Trip[], about: { callId?: string; messageId?: string }): void {
  for (const trip of trips) draft.emit('guardrail.tripped', { ...trip, ...about });
}

/** For staff: which guardrail stopped the text, and why. */
export function causeOf({ trips }: Pick<Screening, 'trips'>): string {
  const trip = trips.findLast(({ action }) => action !== 'rewrite');
  return `The ${trip?.seam} guardrail "${trip?.guardrail}": ${trip?.reason}`;
}
