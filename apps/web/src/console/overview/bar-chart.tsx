import type { ReactNode } from 'react';

interface Bar {
  at: string;
  /** Its time or its day, in words. */
  when: string;
  value: number;
  /** The part of the value that went wrong. */
  failed?: number;
}

interface Props {
  bars: Bar[];
  format: (value: number) => string;
  empty?: string;
}

export function BarChart({ bars, format, empty = 'None in this time.' }: Props): ReactNode {
  const [peak] = bars.toSorted((one, other) => other.value - one.value);
  const [first, last] = [bars[0], bars.at(-1)];
  if (!peak?.value || !first || !last) return <p className="state quiet">{empty}</p>;
  const describe = (bar: Bar): string =>
    `${format(bar.value)}${bar.failed ? `, ${bar.failed} failed` : ''} on ${bar.when}`;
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
        <span>{first.when}</span>
        <span>{last.when}</span>
      </p>
    </>
  );
}
