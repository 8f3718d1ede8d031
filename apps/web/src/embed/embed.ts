// This runs in another site's page. Its exports become `window.Countersign`.
import { SafeText } from '@app/client';
import { type Launcher, nearestLanguage } from '@app/messages';
import type { JsonObject } from '@app/protocol';
import { chatMessageOf, type HostMessage, isObject } from './messages.js';
import { Tokens, type TokenSource } from './tokens.js';
import { Widget } from './widget.js';

/** The server writes them in, with the default entry's first. */
declare const COUNTERSIGN_LAUNCHERS: [Launcher, ...Launcher[]];

interface Options {
  entry?: string | null;
  language?: string | null;
  /** What a new conversation starts with, such as the order on this page. */
  input?: JsonObject | null;
}

const script = document.currentScript;
if (!(script instanceof HTMLScriptElement)) throw new Error('Load embed.js with a plain script tag, not as a module.');

const RELOAD_AFTER_MS = 5000;

const launchers = COUNTERSIGN_LAUNCHERS;
const { href: chatUrl, origin: chatOrigin } = new URL('.', script.src);
const { title = '', colour = '', token = null, ...attributes } = script.dataset;
const widget = new Widget(title, colour);
const storage = new SafeText(() => localStorage);
/** Set while somebody is signed in to the chat, perhaps as a guest of whom the host knows nothing. */
const IN_USE = `countersign.in-use.${chatUrl}`;

/** Set from a sign-out until the chat has heard of it, which may be on the host's next page. */
const SIGNED_OUT = `countersign.signed-out.${chatUrl}`;

let options: Options = {};
/** Whether the chat in the frame has spoken. Until then nothing is posted, since another page may be there. */
let isReady = false;
let reloading: ReturnType<typeof setTimeout> | undefined;

function tell(message: HostMessage): void {
  if (isReady) widget.frame.contentWindow?.postMessage(message, chatOrigin);
}

const tokens = new Tokens(token, tell);

function show(): void {
  const entry = options.entry || undefined;
  const languages = [options.language, document.documentElement.lang, ...navigator.languages].flatMap(
    (tag) => tag || [],
  );
  const { lines, colours } = launchers.find((one) => one.entry === entry) ?? launchers[0];
  const offered = Object.keys(lines);
  const language = nearestLanguage(languages, offered) ?? offered[0] ?? 'en';
  if (lines[language]) widget.dress({ language, lines: lines[language], colours });
  tell({ countersign: 'view', isOpen: widget.isOpen, entry, language, input: options.input ?? undefined });
}

function load(): void {
  clearTimeout(reloading);
  widget.load(`${chatUrl}?${new URLSearchParams({ host: location.origin, title, colour }).toString()}`);
}

/** Only the chat can count what is unread. A visitor who cannot have any conversation loads none of it until they ask. */
function loadUnseen(): void {
  const mayHaveConversations = tokens.hasSource || storage.get(IN_USE) !== null || chatOrigin === location.origin;
  if (document.readyState === 'complete' && mayHaveConversations && !widget.frame.isConnected) load();
}

/**
 * A function is called again whenever the chat needs a fresh token, and the chat shows nobody's conversation until its
 * first answer. Null signs the customer out.
 */
export function setToken(next: TokenSource): void {
  tokens.set(next);
  if (next || isReady) storage.remove(SIGNED_OUT);
  else if (storage.get(IN_USE) !== null) storage.set(SIGNED_OUT, '');
  if (!isReady) return loadUnseen();
  if (typeof next === 'function') tell({ countersign: 'token-pending' });
  void tokens.send();
}

/** Changes the options that are given. Null takes one away. */
export function update(changes: Options): void {
  const next = { ...options, ...changes };
  // As JSON, which is how the server will get it.
  const input: unknown = JSON.parse(JSON.stringify(next.input ?? null));
  if (input !== null && !isObject(input)) throw new TypeError("Countersign's input must be an object.");
  options = { ...next, input };
  show();
  if (next.entry && !launchers.some(({ entry }) => entry === next.entry))
    reportError(new Error(`Countersign's config has no entry "${next.entry}".`));
}

export function open(): void {
  if (!document.body) return addEventListener('DOMContentLoaded', open);
  widget.install();
  // The frame may hold the browser's error page, from when the server was away.
  if (!isReady && !widget.isOpen) load();
  if (isReady && !widget.isOpen) tokens.askAgainIfNone();
  widget.setOpen(true);
  show();
}

export function close(): void {
  if (!widget.isOpen) return;
  widget.setOpen(false);
  show();
}

addEventListener('message', ({ origin, source, data }: MessageEvent<unknown>) => {
  const message = origin === chatOrigin && source === widget.frame.contentWindow ? chatMessageOf(data) : undefined;
  switch (message?.countersign) {
    case 'ready':
      isReady = true;
      show();
      if (storage.get(SIGNED_OUT) !== null && !tokens.hasSource) tokens.set(null);
      storage.remove(SIGNED_OUT);
      return void tokens.send();
    case 'token-wanted':
      return void tokens.send();
    case 'count':
      widget.setCount(message.count ?? 0);
      return message.count === null ? storage.remove(IN_USE) : storage.set(IN_USE, '');
    case 'close':
      return close();
    case undefined:
  }
});
addEventListener('keydown', ({ key, defaultPrevented, isComposing }) => {
  if (key === 'Escape' && !defaultPrevented && !isComposing) close();
});
// The browser's error page loads too, but never speaks.
widget.frame.addEventListener('load', () => {
  clearTimeout(reloading);
  reloading = setTimeout(() => !isReady && widget.isOpen && load(), RELOAD_AFTER_MS);
});
widget.launcher.addEventListener('click', () => (widget.isOpen ? close() : open()));
widget.closer.addEventListener('click', close);

update({ entry: attributes.entry, language: attributes.language });
try {
  if (attributes.input) update({ input: JSON.parse(attributes.input) as JsonObject });
} catch (cause) {
  reportError(new Error("Countersign's data-input must be a JSON object.", { cause }));
}

if (document.body) widget.install();
else addEventListener('DOMContentLoaded', () => widget.install());
addEventListener('load', loadUnseen);
loadUnseen();
