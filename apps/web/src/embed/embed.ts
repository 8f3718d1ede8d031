// This runs in another site's page. Its exports become `window.Countersign`.
import { brandOf, paint } from './colour.js';
import styles from './embed.css?inline';
import type { ChatMessage, HostMessage } from './messages.js';

type TokenSource = string | null | (() => string | Promise<string>);

const script = document.currentScript;
if (!(script instanceof HTMLScriptElement)) throw new Error('Load embed.js with a plain script tag, not as a module.');

const { href: chatUrl, origin: chatOrigin } = new URL('.', script.src);
const { title = '', colour = '', token } = script.dataset;
let source: TokenSource = token ?? null;

const launcher = Object.assign(document.createElement('button'), { textContent: title || 'Chat' });
const frame = Object.assign(document.createElement('iframe'), { title: title || 'Chat', hidden: true });

const tell = (message: HostMessage): void => frame.contentWindow?.postMessage(message, chatOrigin);

let lastAsked = 0;
/** An answer to a question before this one is out of date, since it may be for the last customer. */
let firstWanted = 0;

async function sendToken(): Promise<void> {
  const asked = ++lastAsked;
  const answer = (message: HostMessage): void => {
    if (asked < firstWanted) return;
    firstWanted = asked;
    tell(message);
  };
  try {
    answer({ countersign: 'token', token: typeof source === 'function' ? await source() : source });
  } catch (error) {
    answer({ countersign: 'token-failed' });
    reportError(error);
  }
}

/**
 * A function is called again whenever the chat needs a fresh token, and the chat shows nobody's conversation until its
 * first answer. Null signs the customer out.
 */
export function setToken(next: TokenSource): void {
  source = next;
  firstWanted = lastAsked + 1;
  if (!frame.isConnected) return;
  if (typeof next === 'function') tell({ countersign: 'token-pending' });
  void sendToken();
}

export function open(): void {
  // The chat loads only when someone wants it.
  if (!frame.isConnected) {
    frame.src = `${chatUrl}?${new URLSearchParams({ host: location.origin, title, colour }).toString()}`;
    launcher.after(frame);
  }
  frame.hidden = false;
  launcher.ariaExpanded = 'true';
  frame.focus();
}

export function close(): void {
  frame.hidden = true;
  launcher.ariaExpanded = 'false';
  launcher.focus();
}

function install(): void {
  const widget = document.body.appendChild(document.createElement('div'));
  const root = widget.attachShadow({ mode: 'open' });
  // Unlike a style element, a constructed sheet passes the host's content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];
  paint(widget, brandOf(colour));
  launcher.ariaExpanded = 'false';
  launcher.addEventListener('click', () => (frame.hidden ? open() : close()));
  root.append(launcher);
}

addEventListener('message', (event: MessageEvent<ChatMessage | null>) => {
  if (event.origin !== chatOrigin || event.source !== frame.contentWindow) return;
  if (event.data?.countersign === 'token-wanted') void sendToken();
  if (event.data?.countersign === 'close') close();
});

if (document.body) install();
else addEventListener('DOMContentLoaded', install);
