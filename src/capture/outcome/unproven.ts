// What an exit code of 0, or output without an error, does not prove.
import { hasRole } from "../../tools/index.ts";
import { hasShapeOfError, isForeign, isForeignWarning } from "./languages.ts";
import { type ErrorLine, findErrorLines, outputLines } from "./output.ts";
import type { PlannedCommand } from "./planned.ts";
import type { Section } from "./sections.ts";
import { PASSED, SAYS_DONE } from "./signs.ts";

/** What hosts leave in the place of output that they took out. */
const GAP = /\d (?:lines|characters|chars|tokens|bytes) (?:truncated|omitted)\W*|\W*omitted \d+ of \d+ lines/;

const SCRIPT_FILE =
  /^(?:\w+=\S* |& |(?:(?:ba|z)?sh|pwsh|powershell)(?: -\w+)* )*['"]?(?:\.{1,2}[\\/]\S|\S+\.(?:sh|ps1|bat|cmd)\b)/;
/** The failure that such a script prints is somebody else's. */
const SHOWS_LOGS = /(?:\b|_)(?:logs?|status|show|tail|watch|list|history)(?:\b|_)/;
/** A script's own summing up: `Deploy FAILED`, `❌ Some tests failed.` */
const SAYS_FAILED = /^\W*(?!.*\b(?:no|none|nothing|if|expected)\b)(?:[a-z]+ ){0,3}failed\W*$/i;
const CLOSING = { characters: 1500, lines: 6 };

function lacksOutput({ lines, end }: Section, isCut: boolean): boolean {
  if (end?.echo.prints) return false;
  if (isCut && !end) return true;
  const gap = lines.findLastIndex(({ raw }) => (raw.includes("truncated") || raw.includes("omitted")) && GAP.test(raw));
  return gap >= 0 && !lines.slice(gap).some(({ text }) => PASSED.test(text));
}

/** Git and the checks say little when they pass. A closing `label: message` that cannot be read may be their failure. */
function endsUnreadably({ commands, lines }: Section): boolean {
  const [{ kind, path } = {}, { text = "" } = {}] = [commands.at(-1), lines.at(-1)];
  return (
    (kind === "check" || path?.[0] === "git") && isForeign(text) && hasShapeOfError(text) && !isForeignWarning(text)
  );
}

/** The commands of which neither an exit code nor the output tells how they did. */
export function unproven(section: Section, isCut: boolean): PlannedCommand[] {
  const { commands, lines } = section;
  const suspects = lacksOutput(section, isCut) ? commands : endsUnreadably(section) ? commands.slice(-1) : [];
  // A search for the line that reports success found nothing.
  const foundNothing = lines.length === 0 ? commands.filter(({ filter }) => filter === "other") : [];
  return [...suspects.filter(({ masked, text }) => masked && text), ...foundNothing];
}

/** A script or a task of the project's may lose the exit code of what it runs. */
export function isWrapper({ text, path: [program = ""] }: PlannedCommand): boolean {
  const wraps = SCRIPT_FILE.test(text) || hasRole(program, "taskRunner", "packageManager", "scriptRunner");
  return wraps && !SHOWS_LOGS.test(text);
}

/** Whether a wrapper's closing lines say that it failed, whatever its exit code. */
export function admitsFailure({ text, kind }: PlannedCommand, output: string): boolean {
  const lines = outputLines(output.slice(-CLOSING.characters)).slice(-CLOSING.lines);
  const last = lines.at(-1)?.text ?? "";
  if (SAYS_FAILED.test(last)) return true;
  // Tests that pass print the errors that they provoke, so for a task that checks only a summary counts.
  const mayEndInError = kind !== "check" || SCRIPT_FILE.test(text);
  const proves = ({ sign, line }: ErrorLine): boolean =>
    sign.proof === "verdict" ? sign.weight === 1 : sign.proof === "error" && mayEndInError && line === lines.length - 1;
  const proof = findErrorLines(lines).findLast(proves);
  // A runner may count its passing tests behind the failed ones.
  const overrules = (said: string): boolean => !/\d/.test(said) && (PASSED.test(said) || SAYS_DONE.test(said));
  return proof !== undefined && !lines.slice(proof.line + 1).some((line) => overrules(line.text));
}
