import { useLocation } from 'wouter';
import { useKey } from './use-key.js';

/** J and K open the next and the previous item. From outside the list, both open the first. */
export function useListKeys(
  items: { id: string }[],
  currentId: string | undefined,
  hrefOf: (id: string) => string,
): void {
  const [, navigate] = useLocation();
  useKey(['j', 'k'], (key) => {
    const index = items.findIndex(({ id }) => id === currentId);
    const item = items[index < 0 ? 0 : index + (key === 'j' ? 1 : -1)];
    if (item) navigate(hrefOf(item.id));
  });
}
