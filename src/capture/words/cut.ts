/** At most `length` characters and an ellipsis, ending at a word where one is near. Redact first. */
export function cutAtWord(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = text.slice(0, length + 1);
  const lastBreak = Math.max(start.lastIndexOf(" "), start.lastIndexOf("\n"));
  const kept = lastBreak > length * 0.7 ? start.slice(0, lastBreak) : start.slice(0, length);
  return `${kept.replace(/[\ud800-\udbff]$|<redacted:?\w*$/, "").trimEnd()}…`;
}
