const RIGHT_TO_LEFT = ['Arab', 'Hebr', 'Thaa', 'Syrc', 'Nkoo', 'Adlm', 'Rohg'];

/** `pt-BR` gives `pt-BR` and `pt`. */
export function lineageOf(tag: string): string[] {
  const parts = tag.split('-');
  return parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join('-'));
}

/** The offered language that is nearest to the earliest wanted one that has any. */
export function nearestLanguage(wanted: readonly string[], offered: readonly string[]): string | undefined {
  for (const tag of wanted) {
    for (const ancestor of lineageOf(tag.trim().toLowerCase().replaceAll('_', '-'))) {
      const nearest =
        offered.find((one) => one.toLowerCase() === ancestor) ??
        offered.find((one) => one.toLowerCase().startsWith(`${ancestor}-`));
      if (nearest) return nearest;
    }
  }
  return undefined;
}

export function directionOf(tag: string): 'ltr' | 'rtl' {
  return RIGHT_TO_LEFT.includes(new Intl.Locale(tag).maximize().script ?? '') ? 'rtl' : 'ltr';
}
