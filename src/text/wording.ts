// Numbers and words in a sentence. The hooks and the browser load this, so it imports nothing.

/** With commas. `toLocaleString` would first spend 15 ms on loading locale data. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return count === 1 ? one : many;
}

export function counted(count: number, one: string, many?: string): string {
  return `${grouped(count)} ${plural(count, one, many)}`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Cut at a word. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const lastBreak = text.lastIndexOf(" ", length);
  return `${text.slice(0, lastBreak > 0 ? lastBreak : length).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** On one line, with single spaces. */
export function squeezed(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Spaces in place of a text, so that offsets and lines stay. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}
