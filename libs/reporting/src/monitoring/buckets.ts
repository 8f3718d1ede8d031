const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const WEEK_MS = 7 * DAY_MS;
const FIRST_MONDAY = Date.UTC(1970, 0, 5);

const MAX_BUCKETS = 90;
const CALENDAR_SIZES = [60_000, 300_000, 900_000, HOUR_MS, DAY_MS, WEEK_MS];
const EVEN_SIZES = [60_000, 300_000, 900_000, HOUR_MS, 6 * HOUR_MS, DAY_MS, WEEK_MS];

/** In milliseconds. */
export interface Buckets {
  size: number;
  starts: number[];
}

/**
 * How far a zone's clocks are ahead of UTC at a time. Postgres is not asked, since it may lack the older names of zones,
 * such as Asia/Calcutta, that browsers still give.
 */
function offsetsIn(timeZone: string): (at: number) => number {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  return (at) => {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(format.format(at)) ?? [];
    return (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  };
}

function nextStart(after: number, size: number, offsetAt: (at: number) => number): number {
  const offset = offsetAt(after);
  const onTheClock = FIRST_MONDAY + (Math.floor((after + offset - FIRST_MONDAY) / size) + 1) * size;
  const ifUnchanged = onTheClock - offset;
  // An hour that the clocks repeat is a bucket of its own, while a day grows or shrinks with them.
  if (size < DAY_MS) return ifUnchanged;
  const laterOffset = offsetAt(ifUnchanged);
  const isSkipped = offsetAt(onTheClock - laterOffset) !== laterOffset;
  return isSkipped ? ifUnchanged : onTheClock - laterOffset;
}

/** The first begins at `from`. With a time zone, each of the others begins on its minute, hour, midnight or Monday. */
export function bucketsOf(from: number, to: number, timeZone?: string): Buckets {
  const shortest = (to - from) / MAX_BUCKETS;
  const [sizes, unit] = timeZone ? [CALENDAR_SIZES, WEEK_MS] : [EVEN_SIZES, 1000];
  const size = sizes.find((one) => one >= shortest) ?? unit * Math.ceil(shortest / unit);
  const offsetAt = timeZone ? offsetsIn(timeZone) : undefined;
  const starts: number[] = [];
  for (let at = from; at < to; at = offsetAt ? nextStart(at, size, offsetAt) : at + size) starts.push(at);
  return { size, starts };
}
