/** What the framed chat says to the script in the host's page. */
export interface ChatMessage {
  countersign: 'token-wanted' | 'close';
}

export type HostMessage =
  // The script's answer, also sent unasked when the host sets a token. Null: the host has none.
  | { countersign: 'token'; token: string | null }
  // The host has set a function, and nobody knows whose token it will give.
  | { countersign: 'token-pending' }
  // The host's function threw.
  | { countersign: 'token-failed' };
