import type { JsonObject } from '@app/protocol';

/** What the framed chat says to the script in the host's page. */
export type ChatMessage =
  // `ready` asks for the view and the token.
  | { countersign: 'ready' | 'token-wanted' | 'close' }
  // How many conversations are unread or waiting. Null: nobody is signed in.
  | { countersign: 'count'; count: number | null };

/** What the host's page wants shown. */
export interface View {
  isOpen: boolean;
  entry?: string;
  language: string;
  input?: JsonObject;
}

export type HostMessage =
  | ({ countersign: 'view' } & View)
  // `isNew`: it is no renewal, but the first since the host set its source or had nobody.
  | { countersign: 'token'; token: string; isNew: boolean }
  // The host has no token. `isSignOut`: it has said so, where otherwise it has merely given none.
  | { countersign: 'no-token'; isSignOut: boolean }
  // The host has set a function, and nobody knows whose token it will give.
  | { countersign: 'token-pending' }
  // The host's function threw, or gave something that is no token.
  | { countersign: 'token-failed' };

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function chatMessageOf(data: unknown): ChatMessage | undefined {
  if (!isObject(data)) return undefined;
  const { countersign, count } = data;
  if (countersign === 'count') return { countersign, count: typeof count === 'number' ? count : null };
  const isKnown = countersign === 'ready' || countersign === 'token-wanted' || countersign === 'close';
  return isKnown ? { countersign } : undefined;
}

export function hostMessageOf(data: unknown): HostMessage | undefined {
  if (!isObject(data)) return undefined;
  const { countersign, token, entry, language, input } = data;
  switch (countersign) {
    case 'view':
      return {
        countersign,
        isOpen: data.isOpen === true,
        entry: typeof entry === 'string' ? entry : undefined,
        language: String(language),
        input: isObject(input) ? input : undefined,
      };
    case 'token':
      return typeof token === 'string' ? { countersign, token, isNew: data.isNew === true } : undefined;
    case 'no-token':
      return { countersign, isSignOut: data.isSignOut === true };
    case 'token-pending':
    case 'token-failed':
      return { countersign };
    default:
      return undefined;
  }
}
