// A person may chain commands of their own onto one that `install` wrote. Only our part of the line is ours to change.

/** One word of a shell command, with its quotes. */
export const WORD = String.raw`(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|()<>\`])+`;

const REDIRECTS = new RegExp(
  String.raw`^(?:[ \t]*[\d&]?[<>]+&?[ \t]*${WORD})*(?:\s*\|\|\s*(?:true|:|exit 0)(?=\s*(?:$|[;&\n])))?`,
);
const VARIABLES = new RegExp(String.raw`(?<=^|[\s;&|])(?:\w+=${WORD}[ \t]+)+$`);

/** A line around our command. */
export interface Chain {
  before: string;
  ours: string;
  after: string;
}

/** Finds Node, then `script`, then our own options. PowerShell needs the `&` before a quoted program. */
export function findInChain(line: string, script: string): Chain | undefined {
  const start = String.raw`(?:(?<=^|;\s*)& |(?<=^|[\s;&|({\`]|\s["']))`;
  const pattern = String.raw`${start}${WORD}[ \t]+(${WORD})(?:[ \t]+'?--(?:host|vault)'?[ \t]+${WORD})+`;
  const found = [...line.matchAll(new RegExp(pattern, "g"))].find((match) => match[1]?.includes(script));
  if (!found) return undefined;
  return { before: line.slice(0, found.index), ours: found[0], after: line.slice(found.index + found[0].length) };
}

/**
 * The person's part of the line, which is empty if they only redirected ours or gave it variables. Where theirs is
 * built around ours, as in a pipe or an `if`, `true` takes its place.
 */
export function withoutOurs(chain: Chain): string {
  const [before, after] = [chain.before.replace(VARIABLES, ""), chain.after.replace(REDIRECTS, "")];
  const isLast = /^[\s;&]*$/.test(after);
  if (before.trim() === "" && isLast) return "";
  const joinBefore = /\s*(?:&&|;|\n)\s*$/.exec(before);
  if (joinBefore && (isLast || /^[ \t]*(?:;|\n)/.test(after)))
    return before.slice(0, joinBefore.index) + (isLast ? "" : after);
  const joinAfter = /^\s*(?:&&|;|&|\n)\s*/.exec(after);
  if (joinAfter && (joinBefore || before.trim() === "")) return before + after.slice(joinAfter[0].length);
  return `${chain.before}true${chain.after}`;
}
