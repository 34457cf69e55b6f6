// What a cmdlet is given. A parameter may be named, cut short, joined to its value by a colon, or told by its position.
import { names } from "../../../text/word-list.ts";

const SWITCHES = [
  ...names(`recurse force whatif confirm verbose passthru append nonewline noclobber raw wait nonewwindow usebasicparsing
    skipcertificatecheck skiphttperrorcheck usedefaultcredentials notypeinformation container update simplematch
    casesensitive quiet list notmatch allmatches`),
];

export interface Parameters {
  /** The values of the parameter with this name in lower case. A list gives several. */
  get(name: string): string[];
  has(name: string): boolean;
}

/** `positional` names the parameters that need no name, in order. */
export function parametersOf(argv: string[], positional: string[]): Parameters {
  const named = new Map<string, string[]>();
  const unnamed: string[][] = [];
  let open: string[] | undefined;
  for (const [index, word] of argv.slice(1).entries()) {
    const [, typed, joined] = /^-([A-Za-z]+)(?::(.*))?$/s.exec(word) ?? [];
    const name = typed?.toLowerCase().replace(/^(?:literalpath|lp|filepath)$/, "path");
    if (name !== undefined) {
      const values = joined ? [joined] : [];
      named.set(name, values);
      open = joined || (name !== "verb" && SWITCHES.some((one) => one.startsWith(name))) ? undefined : values;
      continue;
    }
    const values = open ?? [];
    if (!open) unnamed.push(values);
    values.push(...word.split(",").filter((part) => part !== ""));
    open = word.endsWith(",") || argv[index + 2]?.startsWith(",") ? values : undefined;
  }
  const byName = (name: string): string[] | undefined =>
    named.get(name) ?? [...named].find(([typed]) => name.startsWith(typed))?.[1];
  const free = positional.filter((name) => byName(name) === undefined);
  // What is left over goes to the last, so that no operand escapes judgement.
  const byPosition = (at: number): string[] => unnamed.slice(at, at === free.length - 1 ? undefined : at + 1).flat();
  return {
    get: (name) => byName(name) ?? (free.includes(name) ? byPosition(free.indexOf(name)) : []),
    has: (name) => byName(name) !== undefined,
  };
}
