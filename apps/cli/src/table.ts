import Table from 'cli-table3';
import { asText } from './print.js';

type Cell = string | number | null | undefined;

/** By heading, how to fill each column. */
export type Columns<Item> = Record<string, (item: Item) => Cell>;

const EDGES = ['top', 'bottom'].flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`]);
const BORDERS = [...EDGES, 'left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'];

/** Without borders, so that a row can be searched, cut and pasted. */
function printRows(rows: Cell[][]): void {
  const table = new Table({
    chars: { ...Object.fromEntries(BORDERS.map((border) => [border, ''])), middle: '  ' },
    style: { border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  for (const row of rows) table.push(row.map((cell) => asText(String(cell ?? '')) || '-'));
  for (const line of table.toString().split('\n')) console.log(line.trimEnd());
}

export function printTable<Item>(items: Item[], columns: Columns<Item>): void {
  printRows([Object.keys(columns), ...items.map((item) => Object.values(columns).map((cellOf) => cellOf(item)))]);
}

/** One thing, a field to a line and each in full. A list takes a line for each entry, and an empty field takes none. */
export function printFields(fields: Record<string, Cell | string[]>): void {
  const width = Math.max(...Object.keys(fields).map(({ length }) => length));
  for (const [label, value] of Object.entries(fields)) {
    const entries = [value ?? []].flat().filter((entry) => entry !== '');
    for (const [index, entry] of entries.entries())
      console.log(`${(index === 0 ? label : '').padEnd(width)}  ${asText(String(entry))}`);
  }
}
