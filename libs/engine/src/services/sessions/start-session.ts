import type { Settings } from '@app/config';
import {
  boundedObjectSchema,
  type JsonObject,
  type NewSession,
  parseInput,
  Refusal,
  toJson,
  type User,
} from '@app/protocol';
import { derivedId, type SessionRow } from '@app/store';
import { within } from '../../base/timeout.js';
import type { Runtime } from '../../runtime/runtime.js';
import { newSession } from '../../state/sessions.js';

export async function inputOf(
  { sessionInput, limits }: Settings,
  given: JsonObject | undefined,
): Promise<JsonObject | undefined> {
  if (!sessionInput) return given;
  const parsed = await within(limits.toolTimeout, '`sessionInput`', () => sessionInput.safeParseAsync(given ?? {}));
  if (parsed.success) return parseInput(boundedObjectSchema(100_000), toJson(parsed.data));
  const [issue] = parsed.error.issues;
  const field = ['input', ...(issue?.path ?? [])].map(String).join('.');
  throw new Refusal('invalid', `${field}: ${issue?.message}`, { field });
}

/**
 * Gives the session that this `clientId` has started, if it has. Each starter has ids of its own, so that a customer
 * cannot prepare the session that the back end is going to speak in.
 */
export async function startSession(
  runtime: Runtime,
  owner: User,
  request: NewSession,
  starter: 'owner' | 'service',
): Promise<SessionRow> {
  const { settings, graph, store } = runtime;
  const { metadata, entry, clientId } = request;

  const clientKey = clientId && derivedId('ses', owner.issuer, owner.id, starter, clientId);
  const earlier = clientKey && (await store.sessions.withClientKey(clientKey));
  if (earlier) return earlier;
  if (entry !== undefined && !settings.entries.has(entry))
    throw new Refusal('invalid', 'entry: there is no such entry.', { field: 'entry' });
  const input = await inputOf(settings, request.input);
  const session = newSession(owner, graph.entryOf({ entry }).name, { metadata, entry, input, clientKey });
  return (await runtime.create(session)) ? session : startSession(runtime, owner, request, starter);
}
