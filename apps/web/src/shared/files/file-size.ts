const KILOBYTE = 1024;
const MEGABYTE = 1024 * KILOBYTE;

export function sizeInWords(bytes: number, language: string): string {
  const [unit, amount] = bytes < MEGABYTE ? ['kilobyte', Math.ceil(bytes / KILOBYTE)] : ['megabyte', bytes / MEGABYTE];
  return new Intl.NumberFormat(language, { style: 'unit', unit, maximumFractionDigits: 1 }).format(amount);
}
