/** Hoare's selection, in place. It takes linear time, where sorting a week's waits would hold up the node's chats. */
function valueOfRank(values: Float64Array, rank: number): number {
  const at = (index: number): number => values[index] ?? Number.NaN;
  for (let first = 0, last = values.length - 1; first < last;) {
    const pivot = at(first + Math.floor(Math.random() * (last - first + 1)));
    let [left, right] = [first, last];
    while (left <= right) {
      while (at(left) < pivot) left += 1;
      while (at(right) > pivot) right -= 1;
      if (left > right) break;
      const larger = at(left);
      values[left++] = at(right);
      values[right--] = larger;
    }
    if (right < rank) first = left;
    if (rank < left) last = right;
  }
  return at(rank);
}

/** As Postgres's `percentile_cont`: between two values, it interpolates. The result gives null if there are none. */
export function percentilesOf(lists: Float64Array[]): (share: number) => number | null {
  const values = new Float64Array(lists.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const list of lists) {
    values.set(list, filled);
    filled += list.length;
  }
  return (share) => {
    if (values.length === 0) return null;
    const place = share * (values.length - 1);
    const [low, high] = [valueOfRank(values, Math.floor(place)), valueOfRank(values, Math.ceil(place))];
    return low + (place - Math.floor(place)) * (high - low);
  };
}
