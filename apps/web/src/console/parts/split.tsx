import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';

interface Props {
  name: string;
  listHref: string;
  list: ReactNode;
  /** Shown while nothing is picked. */
  placeholder: ReactNode;
  children: ReactNode;
}

/** A list beside the item that is picked from it. A narrow screen shows one or the other. */
export function Split({ name, listHref, list, placeholder, children }: Props): ReactNode {
  return (
    <main className="split" data-picked={Boolean(children)}>
      <section className="list" aria-label={name}>
        {list}
      </section>
      <div className="picked">
        <Link href={listHref} className="back">
          <ArrowLeft /> {name}
        </Link>
        {children || placeholder}
      </div>
    </main>
  );
}
