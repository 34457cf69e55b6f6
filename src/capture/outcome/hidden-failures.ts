// Failures that the call's exit code does not show, because of a pipe, a `;` or an `||`.
import { addTo } from "../../../vault-schema/tally.ts";
import { hasRole } from "../../tools/index.ts";
import { affinity, blame, NAMED } from "./blame.ts";
import { type ErrorLine, findErrorLines, MATCHED_LENGTH } from "./output.ts";
import { lastChainOf, type PlannedCommand } from "./planned.ts";
import { CLOSING_LINES, FEW_LINES } from "./quotes.ts";
import type { Section } from "./sections.ts";
import { COMPLAINT, HARMLESS, type OutputLine, PASSED, REFUSES, SAYS_DONE } from "./signs.ts";

/** Commands that print logs, files or records, in which any error may be somebody else's. */
const SHOWS_CONTENT =
  /^(?:curl|wget|https?|journalctl|dmesg|sqlite3|psql|mysql)\b| (?:logs?|view|diff|show|api|get|list|describe|checks|watch|search)\b/;
/** Agents end many calls with one of these, which print only lines of the form below. */
const LISTS_CHANGES = /^git (?:status (?:-s|--short)|diff --stat)$/;
const CHANGED_FILE = /^(?:[MADRU?]{1,2} +\S+|\S+ +\| +\d+ [+-]*|\d+ files? changed.*)$/;
const PRINTS_FILES = /^(?:cat|head|tail|sed|awk|grep|rg|jq|bat|less|xargs|find|diff)$/;

function showsContent({ kind, path, filter }: PlannedCommand): boolean {
  if (kind === "look") return PRINTS_FILES.test(path[0] ?? "");
  // A toolchain's `get` fetches packages.
  if (path.at(-1) === "get" && hasRole(path[0] ?? "", "toolchain")) return false;
  return filter === "script" || (kind !== "check" && SHOWS_CONTENT.test(path.join(" ")));
}

/** What the `echo` after a command says about it: `; echo "exit $?"`, `&& echo fine`, `|| echo broken`. */
function outcomeByEcho({ commands, end }: Section): "ok" | "failed" | undefined {
  const last = commands.at(-1);
  if (!last || !end || (last.filter && end.echo.prints !== "pipe-status")) return undefined;
  if (end.echo.prints) return /[1-9]/.test(end.printed) ? "failed" : "ok";
  if (end.echo.joined === "||") return "failed";
  return end.echo.joined === "&&" ? "ok" : undefined;
}

/** Whether this error line can be the command's own, and prove that it failed. */
function mayHavePrinted(command: PlannedCommand, error: ErrorLine, { commands, lines }: Section): boolean {
  const { sign, line } = error;
  if (sign.proof === "last-word" && line < lines.length - 1) return false;
  const isNamed = affinity(command, error, lines) >= NAMED;
  if (command.kind === "look" || command.kind === "write") return isNamed;
  if (command.kind === "vcs-look" || showsContent(command)) return line === 0 && !sign.checks && sign.weight > 1;
  if (isNamed) return true;
  // Version control passes on what its hooks print, and says so itself if they failed.
  if (command.path[0] === "git" && (sign.checks || sign.weight === 1)) return false;

  // Beside a command that shows content, only the output's very start and end are known to be this one's.
  const position = commands.indexOf(command);
  const isOwn =
    !commands.some(showsContent) ||
    (line === 0 && !commands.slice(0, position).some(showsContent)) ||
    (line === lines.length - 1 && position === commands.length - 1);
  if (sign.proof === "verdict") return isOwn || (command.kind === "check" && affinity(command, error, lines) > 0);

  // Tests that pass print the errors that they provoke.
  const lastPass = lines.findLastIndex(({ text }) => PASSED.test(text));
  if (command.kind === "check") return lastPass < 0 && isOwn;
  return isOwn && (lastPass < line || (line === 0 && commands.some(({ kind }) => kind === "check")));
}

/** The output ends in this command's own words. */
function hasLastWord(command: PlannedCommand, { commands }: Section): boolean {
  const { kind, filter, path, text } = command;
  if ((kind !== "check" && kind !== "action") || filter !== "cut") return false;
  // Version control quotes the subjects of commits, and an inline script may print anything.
  if (hasRole(path[0] ?? "", "versionControl") || text.includes("<script>")) return false;
  return command === commands.findLast((other) => !LISTS_CHANGES.test(other.text)) && !commands.some(showsContent);
}

/** A program that fails says so as it ends, and in words that no table need know: `service "web" is not running`. */
function endsInComplaint({ lines }: Section, isCheck: boolean): boolean {
  const closing = lines
    .map(({ text }) => text.slice(0, MATCHED_LENGTH))
    .filter((text) => !HARMLESS.test(text) && !CHANGED_FILE.test(text));
  const isShort = closing.length <= FEW_LINES;
  const at = closing.findLastIndex(
    (text, index) =>
      (index >= closing.length - CLOSING_LINES && COMPLAINT.plain.test(text)) ||
      (index === closing.length - 1 && COMPLAINT.inability.test(text)) ||
      (isShort && isCheck && REFUSES.test(text)),
  );
  return (
    at >= 0 && !closing.slice(at).some((text) => SAYS_DONE.test(text)) && !lines.some(({ text }) => PASSED.test(text))
  );
}

/** If one command failed, all error lines are its own. If several did, each keeps only those that prove its failure. */
function withHints(proofs: Map<PlannedCommand, ErrorLine[]>, all: ErrorLine[]): Map<PlannedCommand, ErrorLine[]> {
  const [only, ...others] = proofs.keys();
  return only && others.length === 0 ? new Map([[only, all]]) : proofs;
}

/** The commands of a section that failed unseen, each with the lines that say so. */
export function hiddenFailures(section: Section): Map<PlannedCommand, ErrorLine[]> {
  const { commands, lines } = section;
  const told = outcomeByEcho(section);
  const chain = lastChainOf(commands).filter((command) => !command.filter || command === commands.at(-1));
  const suspects = commands.filter(
    (command) => command.masked && command.within !== "condition" && !(told === "ok" && chain.includes(command)),
  );
  if (suspects.every(({ kind }) => kind === "look")) return new Map();

  const errors = findErrorLines(lines);
  const failures = new Map<PlannedCommand, ErrorLine[]>();
  for (const error of errors.filter(({ sign }) => sign.proof !== "hint").slice(0, 40)) {
    const meant = suspects.filter((command) => mayHavePrinted(command, error, section));
    const culprit = pickCulprit(meant, error, [...failures.keys()], lines);
    if (culprit) addTo(failures, culprit, error);
  }
  const culprit = told === "failed" && failures.size === 0 ? blame(chain, errors, lines) : undefined;
  if (culprit) failures.set(culprit, []);
  const [only, ...others] = suspects.filter(({ kind }) => kind !== "look" && kind !== "vcs-look");
  const isLeft = only && others.length === 0 && failures.size === 0;
  if (isLeft && hasLastWord(only, section) && endsInComplaint(section, only.kind === "check")) failures.set(only, []);
  return withHints(failures, errors);
}

/** An error line that fits no command clearly better belongs to the one that failed last. */
function pickCulprit(
  meant: PlannedCommand[],
  error: ErrorLine,
  failed: PlannedCommand[],
  lines: OutputLine[],
): PlannedCommand | undefined {
  const best = blame(meant, [error], lines);
  const last = failed.at(-1);
  if (!best || !last || !meant.includes(last)) return best;
  return affinity(best, error, lines) > affinity(last, error, lines) + 1 ? best : last;
}
