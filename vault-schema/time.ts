export const DAY = 24 * 60 * 60 * 1000;

/** A time as notes hold it: UTC, to the second. */
export function timestamp(milliseconds: number): string {
  return `${new Date(milliseconds).toISOString().slice(0, 19)}Z`;
}

export function daysSince(time: string, now: number): number {
  return (now - Date.parse(time)) / DAY;
}

/** Ledger times have milliseconds and the vault's have none, so they do not compare as text. */
export function isAfter(time: string, other: string | undefined): boolean {
  return other === undefined || Date.parse(time) > Date.parse(other);
}

export function latest(times: (string | undefined)[]): string | undefined {
  return times.reduce((best, time) => (time !== undefined && isAfter(time, best) ? time : best), undefined);
}
