import { messageOf } from '@app/config';
import { asText, isObject, type JsonObject, parsedIfJson } from '@app/protocol';

const MAX_CAUSE_LENGTH = 1000;

/** An error from any client, in one shape. */
export interface Failure {
  /** Of the response, or the one that a gateway names inside a 200. */
  status?: number;
  /** The provider's names for the error, such as `insufficient_quota`. */
  codes: string[];
  /** For staff, in the provider's own words. */
  cause: string;
  header(name: string): unknown;
}

/** The `openai` client keeps the body's `error`, and the ai-sdk keeps the whole body as text. */
function bodyOf({ error, responseBody }: JsonObject): JsonObject {
  const whole = typeof responseBody === 'string' ? parsedIfJson(responseBody) : undefined;
  const body = error ?? (isObject(whole) ? whole.error : undefined);
  return isObject(body) ? body : {};
}

/** A broken connection's code is some causes down. */
function rootOf(error: unknown, depth = 0): unknown {
  return error instanceof Error && error.cause && depth < 5 ? rootOf(error.cause, depth + 1) : error;
}

export function failureOf(error: unknown): Failure {
  const fields = isObject(error) ? error : {};
  const body = bodyOf(fields);
  const headers = fields.headers ?? fields.responseHeaders;
  const status = [fields.status, fields.statusCode, Number(body.code)].find(
    (one): one is number => typeof one === 'number' && one >= 400 && one < 600,
  );
  const codes = [body.code, body.type, fields.code].filter((code) => typeof code === 'string');
  const message = messageOf(error);
  // OpenRouter's message is its own, and that of the provider behind it is in `metadata.raw`.
  const raw = isObject(body.metadata) ? asText(body.metadata.raw) : '';
  const details = [String(status ?? ''), codes[0] ?? '', asText(body.message), raw, messageOf(rootOf(error))];
  const unsaid = details.filter((detail) => !message.includes(detail));
  return {
    status,
    codes,
    cause: (unsaid.length > 0 ? `${message} (${unsaid.join('; ')})` : message).slice(0, MAX_CAUSE_LENGTH),
    header: (name) => (headers instanceof Headers ? headers.get(name) : isObject(headers) ? headers[name] : undefined),
  };
}
