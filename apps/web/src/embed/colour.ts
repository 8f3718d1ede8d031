import type { Launcher } from '@app/messages';

interface Brand {
  fill: string;
  /** Black or white, whichever reads better on the fill. */
  text: string;
}

/** Where white and black have the same contrast, by WCAG's formula. */
const MID_LUMINANCE = 0.179;

/** Takes `#rgb` or `#rrggbb`. */
function brandOf(colour: string | null | undefined): Brand | undefined {
  const fill = colour?.replace(/^#(\w)(\w)(\w)$/, '#$1$1$2$2$3$3');
  if (!fill || !/^#[\da-f]{6}$/i.test(fill)) return undefined;
  const linear = (at: number): number => {
    const value = parseInt(fill.slice(at, at + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  const luminance = 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5);
  return { fill, text: luminance > MID_LUMINANCE ? '#000' : '#fff' };
}

function setBrand({ style }: HTMLElement, name: string, brand: Brand | undefined): void {
  style.setProperty(`--${name}`, brand?.fill ?? null);
  style.setProperty(`--on-${name}`, brand?.text ?? null);
}

/** The widget's own `data-colour` wins over the config's colours, in both themes. */
export function paint(element: HTMLElement, own: string | null | undefined, colours: Launcher['colours']): void {
  const chosen = brandOf(own);
  setBrand(element, 'brand', chosen ?? brandOf(colours?.brand));
  setBrand(element, 'dark-brand', chosen ? undefined : brandOf(colours?.darkBrand));
}
