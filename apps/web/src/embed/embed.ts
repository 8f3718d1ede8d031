// This runs in another site's page. Its exports become `window.Countersign`.
import { brandOf, paint } from './colour.js';
import styles from './embed.css?inline';
import type { ChatMessage, HostMessage } from './messages.js';

type TokenSource = string | null | (() => string | Promise<string>);

const script = document.currentScript;
if (!(script instanceof HTMLScriptElement)) throw new Error('Load embed.js with a plain script tag, not as a module.');

const chatOrigin = new URL(script.src).origin;
const { title = '', colour = '', token } = script.dataset;
let source: TokenSource = token ?? null;

const launcher = Object.assign(document.createElement('button'), { textContent: title || 'Chat' });
const frame = Object.assign(document.createElement('iframe'), { title: title || 'Chat', hidden: true });

async function sendToken(): Promise<void> {
  const asked = source;
  const message: HostMessage = { countersign: 'token', token: typeof asked === 'function' ? await asked() : asked };
  // The host may have signed someone else in while we waited.
  if (asked === source) frame.contentWindow?.postMessage(message, chatOrigin);
}

/** A function is called again whenever the chat needs a fresh token. Null signs the customer out. */
export function setToken(next: TokenSource): void {
  source = next;
  if (frame.isConnected) sendToken().catch(reportError);
}

export function open(): void {
  // The chat loads only when someone wants it.
  if (!frame.isConnected) {
    frame.src = `${chatOrigin}/?${new URLSearchParams({ host: location.origin, title, colour }).toString()}`;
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
  if (event.data?.countersign === 'token-wanted') sendToken().catch(reportError);
  if (event.data?.countersign === 'close') close();
});

if (document.body) install();
else addEventListener('DOMContentLoaded', install);
