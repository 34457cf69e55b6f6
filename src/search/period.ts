// The stretch of time that some words name, in the local time zone.
import { casual, type ParsedResult } from "chrono-node/en";
import { weekStart } from "../text/dates.ts";
import { recurs } from "./time-words.ts";

/** In milliseconds; `until` is the first moment after it. */
export interface Period {
  since: number;
  until: number;
}

type Unit = "hour" | "day" | "week" | "month" | "year";

/** The calendar unit that holds a date. */
function unitAround(date: Date, unit: Unit): Period {
  const [year, month, day] = [date.getFullYear(), date.getMonth(), date.getDate()];
  const startOf: Record<Unit, (later: number) => Date> = {
    hour: (later) => new Date(year, month, day, date.getHours() + later),
    day: (later) => new Date(year, month, day + later),
    week: (later) => weekStart(date, later),
    month: (later) => new Date(year, month + later),
    year: (later) => new Date(year + later, 0),
  };
  return { since: startOf[unit](0).getTime(), until: startOf[unit](1).getTime() };
}

function parseWhole(text: string, now: Date): ParsedResult | undefined {
  const parse = (words: string): ParsedResult | undefined =>
    casual.parse(words, now).find((found) => found.text.endsWith(text));
  // "May" alone is a verb to the parser.
  return parse(text) ?? parse(`in ${text}`);
}

/** History lies in the past, so "tuesday" and "march" are the latest ones. Nothing if the words name no time. */
export function periodOf(words: string, now: Date): Period | undefined {
  const text = words.trim().toLowerCase();
  const [, year, month] = /^(\d{4})(?:-(0[1-9]|1[0-2]))?$/.exec(text) ?? [];
  if (year) return unitAround(new Date(Number(year), Number(month ?? 1) - 1), month ? "month" : "year");

  const [, which, named = ""] = /^(last|this) (.+)/.exec(text) ?? [];
  // In March, "last march" is a year ago.
  if (recurs(named) === "yearly")
    return periodOf(named, which === "last" ? new Date(unitAround(now, "month").since - 1) : now);

  const unit = /\b(hour|day|week|month|year)s?\b/.exec(text)?.[1] as Unit | undefined;
  if (unit && text.startsWith("this ")) return unitAround(now, unit);
  const length = /^(?:(?:the )?past|the last|last(?= \S+ \S)) (.+)/.exec(text)?.[1];
  const found = parseWhole(length ? `${length.includes(" ") ? "" : "1 "}${length} ago` : text, now);
  if (!found) return undefined;
  const date = found.start.date();
  const today = unitAround(now, "day");
  if (length) return { since: unit === "hour" ? date.getTime() : unitAround(date, "day").since, until: today.until };
  if (text === "last night") return { since: unitAround(new Date(today.since - 1), "day").since, until: today.until };

  const isWeekday = found.start.isCertain("weekday") && !found.start.isCertain("day");
  const isMonth = !isWeekday && found.start.isCertain("month") && !found.start.isCertain("day");
  if (isWeekday && date.getTime() >= today.until) date.setDate(date.getDate() - 7);
  if (!isWeekday && !found.start.isCertain("year")) {
    date.setFullYear(now.getFullYear());
    if (date.getTime() >= today.until) date.setFullYear(now.getFullYear() - 1);
  }
  return unitAround(date, unit ?? (isMonth ? "month" : "day"));
}

/** The first such time from a moment on: the latest one, as seen from just under a week or a year later. */
function firstFrom(since: number, words: string): Period | undefined {
  const later = new Date(since);
  if (recurs(words) === "weekly") later.setDate(later.getDate() + 6);
  else later.setFullYear(later.getFullYear() + 1, later.getMonth(), later.getDate() - 1);
  return periodOf(words, later);
}

/** From the start of one time to the end of another. An end that fits many years or weeks lies next to the other end. */
export function periodBetween(from: string, to: string, now: Date): Period | undefined {
  // "From march 3 to 5".
  const end = /^\d\d?(?:st|nd|rd|th)?$/.test(to) ? from.replace(/\b\d\d?(?:st|nd|rd|th)?\b/, to) : to;
  const fixedEnd = recurs(end) ? undefined : periodOf(end, now);
  const first = periodOf(from, fixedEnd && recurs(from) ? new Date(fixedEnd.until - 1) : now);
  const last = fixedEnd ?? (first && firstFrom(first.since, end));
  return first && last && { since: Math.min(first.since, last.since), until: Math.max(first.until, last.until) };
}
