import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useCallback, useEffect, useMemo, useRef } from 'react';

export interface RowsProps<Item> {
  items: readonly Item[];
  keyOf: (item: Item) => string;
  /** This row is scrolled to when it becomes current. */
  currentKey?: string;
  /** Called when the last row comes into reach. */
  onEnd?: () => void;
  children: (item: Item) => ReactNode;
}

const USUAL_HEIGHT = 80;

export const idOf = ({ id }: { id: string }): string => id;

/** A scrolling list that holds only the rows in view, so that its length costs nothing. */
export function Rows<Item>({ items, keyOf, currentKey, onEnd, children }: RowsProps<Item>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const keys = useMemo(() => items.map(keyOf), [items, keyOf]);
  const current = currentKey ? keys.indexOf(currentKey) : -1;
  // oxlint-disable-next-line react/incompatible-library -- It warns of React's compiler, which the build does not use.
  const rows = useVirtualizer({
    count: keys.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => keys[index] ?? index, [keys]),
    estimateSize: () => USUAL_HEIGHT,
    // A phone hides the list while an item is open. Rows that measured nothing would come back in one heap.
    measureElement: (row, _entry, { itemSizeCache }) =>
      row.getBoundingClientRect().height ||
      (itemSizeCache.get(keys[Number(row.getAttribute('data-index'))] ?? '') ?? USUAL_HEIGHT),
    overscan: 8,
  });
  const shown = rows.getVirtualItems();
  const isAtEnd = shown.at(-1)?.index === keys.length - 1;

  const scrolledTo = useRef<string>(undefined);
  useEffect(() => {
    if (current < 0 || scrolledTo.current === currentKey) return;
    scrolledTo.current = currentKey;
    rows.scrollToIndex(current);
  }, [rows, current, currentKey]);
  useEffect(() => {
    if (isAtEnd) onEnd?.();
  }, [isAtEnd, onEnd]);

  return (
    <div className="rows" ref={scroller}>
      <ul className="items" style={{ height: rows.getTotalSize() }}>
        {shown.map(({ key, index, start }) => {
          const item = items[index];
          return (
            <li
              key={key}
              ref={rows.measureElement}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={keys.length}
              style={{ top: start }}
            >
              {item !== undefined && children(item)}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
