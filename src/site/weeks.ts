import { dateText, weekStart } from "../text/dates.ts";
import type { Bar } from "./page.ts";

const FEWEST_WEEKS = 12;
export const MOST_WEEKS = 52;

/** How many of the times fall into each week, up to that of `last`. Each is labelled with its Monday. */
export function countByWeek(times: string[], last: string, fewest = FEWEST_WEEKS): Bar[] {
  const weeks = Array.from({ length: MOST_WEEKS }, (_, back) => ({
    start: weekStart(new Date(last), -back).getTime(),
    value: 0,
  }));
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
