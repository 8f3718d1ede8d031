/** When a day begins in the reader's time zone. */
function startOf(day: string, daysLater = 0): string | undefined {
  if (!day) return undefined;
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + daysLater);
  return start.toJSON() ?? undefined;
}

/** Takes the values of two date fields, either of which may be empty. Both days are included. */
export function rangeOf(firstDay: string, lastDay: string): { from?: string; to?: string } {
  return { from: startOf(firstDay), to: startOf(lastDay, 1) };
}
