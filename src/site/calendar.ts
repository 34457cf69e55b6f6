// Days and weeks in the local time zone, as search has them.
import { dayText } from "../search/filters.ts";
import type { Bar } from "./page.ts";

const FEWEST_WEEKS = 12;
export const MOST_WEEKS = 52;

/** Such as `2026-12`. */
export function monthOf(time: string): string {
  const date = new Date(time);
  return `${date.getFullYear()}-${String(date.getMonth() + 1).padStart(2, "0")}`;
}

/** Such as "29 Dec 2026". */
export function dateText(time: string | number): string {
  return dayText(time).slice("Tue ".length);
}

export function monthText(month: string): string {
  return dateText(`${month}-15T12:00`).slice("15 ".length);
}

export function clockText(time: string): string {
  return new Date(time).toTimeString().slice(0, 5);
}

/** How many of the times fall into each week, up to that of `last`. Each is labelled with its Monday. */
export function countByWeek(times: string[], last: string, fewest = FEWEST_WEEKS): Bar[] {
  const end = new Date(last);
  const monday = (weeksBack: number): number =>
    new Date(end.getFullYear(), end.getMonth(), end.getDate() - ((end.getDay() + 6) % 7) - 7 * weeksBack).getTime();
  const weeks = Array.from({ length: MOST_WEEKS }, (_, back) => ({ start: monday(back), value: 0 }));
  for (const time of times.map((text) => Date.parse(text))) {
    const week = weeks.find(({ start }) => start <= time);
    if (week) week.value++;
  }
  const length = Math.max(fewest, weeks.findLastIndex(({ value }) => value > 0) + 1);
  return weeks
    .slice(0, length)
    .reverse()
    .map(({ start, value }) => ({ label: dateText(start), value }));
}
