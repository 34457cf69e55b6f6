// One spelling for each program and path, since Windows ignores case and has many names for one thing.
import { ALIASES, CMDLET_VERBS, COMMON_PARAMETER, POSIX_ALIASES, windows } from "../../../tools/ecosystems/windows.ts";

const CMDLET = new RegExp(String.raw`^(?:${CMDLET_VERBS})-[A-Z]\w*$`);
const PARAMETER = new RegExp(`^${COMMON_PARAMETER}$`, "i");

const SPELLINGS = new Map(
  Object.values(windows.roles)
    .flatMap((list) => list.split(/\s+/))
    .map((name) => [name.toLowerCase(), name]),
);

export function isCmdlet(program: string): boolean {
  return CMDLET.test(program);
}

/** The cmdlet that an alias stands for. `rm` and its like are left to the POSIX tables, unless a parameter tells. */
export function aliasedBy(name: string, args: string[]): string | undefined {
  const lower = name.toLowerCase();
  return ALIASES.get(lower) ?? (args.some((arg) => PARAMETER.test(arg)) ? POSIX_ALIASES.get(lower) : undefined);
}

/** A script's file keeps its case, which parts the words of its name. */
export function programSpelling(name: string): string {
  if (/[/$.]/.test(name)) return name;
  const lower = name.toLowerCase();
  const capitalized = name.replace(/^\w+-\w/, (start) =>
    start.toLowerCase().replace(/\b\w/g, (one) => one.toUpperCase()),
  );
  // A program of the project's may have a name such as `update-deps`.
  return SPELLINGS.get(lower) ?? (name !== lower && isCmdlet(capitalized) ? capitalized : lower);
}

/** By the name of their variable. */
const PLACES = new Map([
  ["home", "~"],
  ["userprofile", "~"],
  ["appdata", "~/AppData/Roaming"],
  ["localappdata", "~/AppData/Local"],
  ["profile", "~/Documents/PowerShell/Microsoft.PowerShell_profile.ps1"],
  ["temp", "$TMPDIR"],
  ["tmp", "$TMPDIR"],
  ["pwd", "."],
  ["cd", "."],
  ["programfiles", "C:/Program Files"],
  ["programdata", "C:/ProgramData"],
  ["systemroot", "C:/Windows"],
  ["windir", "C:/Windows"],
]);
const LEADING_VARIABLE = /^(?:\$\{?(?:env:)?(\w+)\}?|%(\w+)%)(?=[\\/]|$)/i;

/** A word's value with its paths and variables as a POSIX shell writes them, which is how the tables know them. */
export function posixSpelling(value: string): string {
  const placed = value
    .replace(
      LEADING_VARIABLE,
      (whole, one?: string, other?: string) => PLACES.get((one ?? other ?? "").toLowerCase()) ?? whole,
    )
    .replace(/^%~dp0\\?/i, "./");
  // After a space, a backslash more often belongs to a pattern or a script.
  const isPath = /^(?:\S*\\|[A-Z]:\/)/.test(placed) && !placed.includes("\n");
  return isPath ? placed.replace(/^\\\\\?\\/, "").replaceAll("\\", "/") : placed;
}
