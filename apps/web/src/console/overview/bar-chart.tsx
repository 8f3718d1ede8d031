import type { ReactNode } from 'react';
import { asMoment } from '../parts/figures.js';

interface Bar {
  at: string;
  value: number;
  /** The part of the value that went wrong. */
  failed?: number;
}

export function BarChart({ bars, format }: { bars: Bar[]; format: (value: number) => string }): ReactNode {
  const [peak] = bars.toSorted((one, other) => other.value - one.value);
  const [first, last] = [bars[0], bars.at(-1)];
  if (!peak?.value || !first || !last) return <p className="state quiet">None in this time.</p>;
  const describe = (bar: Bar): string =>
    `${format(bar.value)}${bar.failed ? `, ${bar.failed} failed` : ''} on ${asMoment(bar.at)}`;
  return (
    <>
      <p className="quiet">Peak: {describe(peak)}</p>
      <div
        className="bars"
        role="img"
        aria-label={bars
          .filter(({ value }) => value > 0)
          .map(describe)
          .join('; ')}
      >
        {bars.map((bar) => (
          <span key={bar.at} title={describe(bar)}>
            <span className="bad" style={{ height: `${(100 * (bar.failed ?? 0)) / peak.value}%` }} />
            <span style={{ height: `${(100 * (bar.value - (bar.failed ?? 0))) / peak.value}%` }} />
          </span>
        ))}
      </div>
      <p className="row spread quiet">
        <span>{asMoment(first.at)}</span>
        <span>{asMoment(last.at)}</span>
      </p>
    </>
  );
}
