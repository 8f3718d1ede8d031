import type { Launcher, LauncherLines } from '@app/messages';
import { paint } from './colour.js';
import styles from './embed.css?inline';

/** The outlines of two icons, which the build fills in. */
declare const ICONS: Record<'open' | 'close', string[]>;

const SVG = 'http://www.w3.org/2000/svg';
const MAX_COUNT = 9;

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Node[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function icon(paths: string[]): SVGElement {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.ariaHidden = 'true';
  for (const path of paths) svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', path);
  return svg;
}

interface Dress {
  language: string;
  lines: LauncherLines;
  colours: Launcher['colours'];
}

/** The launcher and the panel. Close belongs to the host's page, so that it is there whatever becomes of the frame. */
export class Widget {
  readonly frame = make('iframe', '');
  readonly closer = make('button', 'close', icon(ICONS.close));
  private readonly badge = Object.assign(make('span', 'count'), { hidden: true });
  private readonly label = make('span', 'label');
  readonly launcher = make('button', 'launcher', icon(ICONS.open), this.label, this.badge);
  private readonly loading = make('p', '');
  private readonly panel = Object.assign(make('div', 'panel', this.loading, this.closer), { hidden: true });
  private readonly holder = make('div', 'widget', this.launcher, this.panel);
  private attention = '';
  private count = 0;

  constructor(
    private readonly title: string,
    private readonly colour: string,
  ) {
    this.label.textContent = title;
    this.launcher.ariaExpanded = 'false';
  }

  get isOpen(): boolean {
    return !this.panel.hidden;
  }

  /** Safe to repeat. */
  install(): void {
    if (this.holder.isConnected) return;
    const root = document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' });
    // Unlike a style element, a constructed sheet passes the host's content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [sheet];
    root.append(this.holder);
  }

  dress({ language, lines, colours }: Dress): void {
    paint(this.holder, this.colour, colours);
    Object.assign(this.holder, { lang: language, dir: lines.direction });
    this.frame.title = this.title || lines.open;
    this.closer.ariaLabel = lines.close;
    this.loading.textContent = lines.loading;
    this.attention = lines.attention;
    this.setCount(this.count);
  }

  /** A frame that is put in anew adds nothing to the host's history. */
  load(url: string): void {
    this.frame.remove();
    this.frame.src = url;
    this.closer.before(this.frame);
  }

  setOpen(isOpen: boolean): void {
    this.panel.hidden = !isOpen;
    this.launcher.ariaExpanded = String(isOpen);
    (isOpen ? this.frame : this.launcher).focus();
  }

  setCount(count: number): void {
    this.count = count;
    this.badge.hidden = count === 0;
    this.badge.textContent = count > MAX_COUNT ? `${MAX_COUNT}+` : String(count);
    this.launcher.title = count > 0 ? this.attention : '';
    // With a title, its name is its text.
    this.launcher.ariaLabel = this.title ? null : [this.frame.title, count || []].flat().join(' ');
  }
}
