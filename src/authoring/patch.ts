import { UserError } from "../../vault-schema/user-error.ts";

interface Match {
  start: number;
  end: number;
}

function exactMatches(text: string, wanted: string): Match[] {
  const matches: Match[] = [];
  for (let start = text.indexOf(wanted); start >= 0; start = text.indexOf(wanted, start + 1)) {
    matches.push({ start, end: start + wanted.length });
  }
  return matches;
}

/** Any run of whitespace matches any other. */
function looseMatches(text: string, wanted: string): Match[] {
  const offsets = [...text.matchAll(/\s+|\S/g)].map(({ index }) => index);
  return exactMatches(text.replace(/\s+/g, " "), wanted.trim().replace(/\s+/g, " ")).map(({ start, end }) => ({
    start: offsets[start] ?? 0,
    end: offsets[end] ?? text.length,
  }));
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.slice(0, offset).lastIndexOf("\n") + 1))?.[0] ?? "";
}

/** The replacement, moved from the indent that the agent assumed to the one that the file has. */
function reindented(replacement: string, assumed: string, actual: string): string {
  const [first = "", ...rest] = replacement.trim().split("\n");
  const moved = rest.map((line) =>
    line !== "" && line.startsWith(assumed) ? actual + line.slice(assumed.length) : line,
  );
  return [first, ...moved].join("\n");
}

/** Replaces the one place where `old` stands. It is looked for as given, and then with any whitespace. */
export function patched(text: string, old: string, replacement: string): string {
  if (old.trim() === "") throw new UserError("old_string is empty; quote the text to replace");
  const exact = exactMatches(text, old);
  const matches = exact.length > 0 ? exact : looseMatches(text, old);
  const [match] = matches;
  if (!match) throw new UserError("old_string is not in the file; read it again and quote it");
  if (matches.length > 1) {
    const lines = matches.slice(0, 5).map(({ start }) => text.slice(0, start).split("\n").length);
    throw new UserError(`old_string matches ${matches.length} places (lines ${lines.join(", ")}); quote more of it`);
  }
  const assumed = indentAt(old, old.search(/\S/));
  const fitted = exact.length > 0 ? replacement : reindented(replacement, assumed, indentAt(text, match.start));
  return text.slice(0, match.start) + fitted + text.slice(match.end);
}
