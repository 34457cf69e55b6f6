// Pages show the times of the machine that made them, and may be read in another zone. So the browser's search is given
// times without a zone, which read the same everywhere.

export function timeZone(): string {
  return new Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
}

/** Such as `2026-12-30T23:30:00`: what this machine's clock showed. */
export function wallClock(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

/** A date whose local time is what a clock in that zone shows now. */
export function nowIn(zone: string | undefined): Date {
  // Swedish writes dates in ISO's order.
  return new Date(new Date().toLocaleString("sv", { timeZone: zone }).replace(" ", "T"));
}
