import { ArrowDown } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';

/** The card's own padding, which hides nothing. */
const SLACK = '24px';

/** Stays in view under a card. Since it can be reached without passing every value, it says when some are unseen. */
export function CardFoot({ isOpen, children }: { isOpen: boolean; children: ReactNode }): ReactNode {
  const end = useRef<HTMLDivElement>(null);
  const [hasMore, setHasMore] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => setHasMore(changes.at(-1)?.isIntersecting === false), {
      root: end.current?.parentElement,
      rootMargin: SLACK,
    });
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, []);
  const readOn = (): void => {
    const [card, foot] = [end.current?.parentElement, end.current?.previousElementSibling];
    if (card && foot) card.scrollBy({ top: 0.8 * (card.clientHeight - foot.clientHeight) });
  };
  return (
    <>
      <div className="card-foot">
        {isOpen && hasMore && (
          <button className="read-on" onClick={readOn}>
            <ArrowDown /> More below
          </button>
        )}
        {children}
      </div>
      <div ref={end} />
    </>
  );
}
