/** What the framed chat says to the script in the host's page. */
export interface ChatMessage {
  countersign: 'token-wanted' | 'close';
}

/** The script's answer, also sent unasked when the host sets a token. Null: the host has none. */
export interface HostMessage {
  countersign: 'token';
  token: string | null;
}
