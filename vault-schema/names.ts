export const MAX_NAME_LENGTH = 64;

/** Claude Code keeps the first for itself, and Windows refuses the rest as file names. */
const RESERVED = /^(?:synced|con|prn|aux|nul|com\d|lpt\d)$/;

/** Lower-case words joined by hyphens, cut at a word. Empty when the text has no Latin letter or digit. */
export function slugify(text: string, maxLength = MAX_NAME_LENGTH): string {
  const words =
    text
      .normalize("NFKD")
      .replace(/[\p{M}'’]/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const whole = words.join("-");
  const lastBreak = whole.lastIndexOf("-", maxLength);
  const slug = whole.length <= maxLength ? whole : whole.slice(0, lastBreak > 0 ? lastBreak : maxLength);
  return RESERVED.test(slug) ? `${slug}-1` : slug;
}

/** The name itself if it is free, else with the first free number. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name;
  for (let count = 2; isTaken(candidate); count++) candidate = `${slugify(name, MAX_NAME_LENGTH - 5)}-${count}`;
  return candidate;
}
