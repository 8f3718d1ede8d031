export interface LauncherLines {
  direction: 'ltr' | 'rtl';
  open: string;
  close: string;
  attention: string;
  loading: string;
}

/** All that the widget needs before the chat has loaded. The server writes one for each entry into `embed.js`. */
export interface Launcher {
  entry: string | null;
  colours: { brand: string; darkBrand?: string } | null;
  /** By language. The first is for anyone whose own is not there. */
  lines: Record<string, LauncherLines>;
}
