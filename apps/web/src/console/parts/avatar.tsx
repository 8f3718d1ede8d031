import type { CSSProperties, ReactNode } from 'react';

const letters = new Intl.Segmenter();

function initialsOf(name: string): string {
  const words = name.split('@')[0]?.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
  return words
    .slice(0, 2)
    .map((word) => letters.segment(word).containing(0)?.segment)
    .join('');
}

function hueOf(name: string): number {
  return Array.from(name).reduce((hue, letter) => (hue * 31 + 47 * (letter.codePointAt(0) ?? 0)) % 360, 0);
}

/** Only a help to the eye, so it is neither read out nor copied. The name must stand beside it. */
export function Avatar({ name }: { name: string }): ReactNode {
  const style: CSSProperties & { '--hue': number } = { '--hue': hueOf(name) };
  return <span className="initials" data-initials={initialsOf(name)} style={style} aria-hidden />;
}
