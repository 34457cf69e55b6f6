// Days and weeks in the local time zone.

/** Such as "Tue 29 Dec 2026". Loading `Intl` would take longer than a search. */
export function dayText(time: number | string): string {
  const [weekday, month, day, year] = new Date(time).toDateString().split(" ");
  return `${weekday} ${Number(day)} ${month} ${year}`;
}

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

export function clockText(time: string | number): string {
  return new Date(time).toTimeString().slice(0, 5);
}

/** The Monday of the week that holds a date, or of one so many weeks later. */
export function weekStart(date: Date, later = 0): Date {
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() - ((date.getDay() + 6) % 7) + 7 * later);
}
