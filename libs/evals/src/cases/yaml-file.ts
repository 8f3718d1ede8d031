import { type Document, isMap, isNode, isPair, isScalar, LineCounter, parseAllDocuments, visit } from 'yaml';
import { ConfigError, messageOf } from '@app/config';
import { isUnheld } from '@app/protocol';
import { type Located, MEASURES, refuseStrays } from './text-file.js';

/** An order number such as 007, or an id past 2^53, would otherwise come out as another number. */
function keepNumbersAsWritten(document: Document): void {
  visit(document, {
    Scalar(_key, node, ancestors) {
      const { value, source = '' } = node;
      const pair = ancestors.at(-1);
      const isMeasure = isPair(pair) && isScalar(pair.key) && MEASURES.includes(pair.key.value);
      const isAltered = /^(\+|0[\dxo]|\d{16})/.test(source) || (isUnheld(source) && !isMeasure);
      if (typeof value === 'number' && isAltered) node.value = source;
    },
  });
}

/** Of the deepest part of the path that the document has. In a map that is the key, since its value may start lower. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  for (let length = path.length; length > 0; length -= 1) {
    const parent = document.getIn(path.slice(0, length - 1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === String(path[length - 1]))?.key
      : document.getIn(path.slice(0, length), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return document.contents?.range?.[0] ?? 0;
}

/** Changes a document before it is read, or refuses it. `text` is the whole file's. */
type Revision = (document: Document, text: string, placeAt: (offset: number) => string) => void;

/** Each document is one record, or a list of them. JSON is YAML too. */
export function yamlRecordsIn(file: string, text: string, revise?: Revision): Located[] {
  const lineCounter = new LineCounter();
  const at = (offset: number): string => `${file}:${lineCounter.linePos(offset).line}`;
  return parseAllDocuments(text, { lineCounter, merge: true, prettyErrors: false }).flatMap((document) => {
    const [problem] = [...document.errors, ...document.warnings];
    if (problem) {
      refuseStrays(file, text, [[/^ *\t+ *\S/m, 'Tabs cannot indent YAML. Use spaces.']]);
      throw new ConfigError(`${at(problem.pos[0])}: ${problem.message}.`);
    }
    keepNumbersAsWritten(document);
    revise?.(document, text, at);
    let value: unknown;
    try {
      value = document.toJS();
    } catch (error) {
      throw new ConfigError(`${at(offsetOf(document, []))}: ${messageOf(error)}.`, { cause: error });
    }
    const locate = (one: unknown, root: number[]): Located => ({
      value: one,
      placeOf: (path = []) => at(offsetOf(document, [...root, ...path])),
    });
    if (value === null) return [];
    return Array.isArray(value) ? value.map((one, index) => locate(one, [index])) : [locate(value, [])];
  });
}
