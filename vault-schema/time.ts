export const DAY = 24 * 60 * 60 * 1000;

/** A time as notes hold it: UTC, to the second. */
export function timestamp(milliseconds: number): string {
  return `${new Date(milliseconds).toISOString().slice(0, 19)}Z`;
}

export function daysSince(time: string, now: number): number {
  return (now - Date.parse(time)) / DAY;
}
