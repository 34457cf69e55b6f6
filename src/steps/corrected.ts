// Whether one command is another put right.
import { overlap } from "../text/keywords.ts";
import { hasRole } from "../tools/index.ts";
import type { Command } from "./command.ts";
import { looksLikePath } from "./files.ts";
import { actsOnRepository, FILE_TOOLS } from "./key.ts";
import { intentOf } from "./purpose.ts";

/** A program that signs its errors does not thereby name itself as their cause. */
const SIGNED = /^\S+ (?:error|ERR!) /;

/** The names under which projects run whichever checks they have. */
const ANY_CHECK = / (?:check|ci|verify)$/;

/** Without its folder and its version. */
export function plainName(program: string): string {
  return program.replace(/^.*\/|[\d.]+$/g, "");
}

/** The words of a command that its error lines name. */
export function wordsNamedBy(errors: string[], { words }: Command): string[] {
  const named = new Set(
    errors
      .map((line) => line.replace(SIGNED, ""))
      .join(" ")
      .split(/[\s'"`‘’(),]+|[.:](?:\s|$)/),
  );
  // An error may give a file by its whole path, and a wrapper by its first word.
  const isNamed = (word: string): boolean =>
    named.has(word) ||
    (word.includes("/") && [...named].some((path) => path.endsWith(`/${word.replace(/^\.\//, "")}`)));
  return words
    .flatMap(({ role, value }) => (role === "variable" ? [] : role === "fixed" ? value.split(" ", 1) : value))
    .filter((word) => word.length > 2 && isNamed(word));
}

function plainWords({ words }: Command): Set<string> {
  const plain = words.map(({ role, value }) => (role === "name" ? plainName(value) : value));
  return new Set(plain.filter((word) => word !== "run"));
}

/** Another program is to make something of the same file: `latexmk -lualatex main.tex` after `pdflatex main.tex`. */
function isGivenSameFile(failed: Command, next: Command): boolean {
  const makes = ({ key, classification: { program, check = "build" } }: Command): boolean =>
    check === "build" && !FILE_TOOLS.has(program) && !actsOnRepository(key);
  const [before, after] = [failed.classification, next.classification];
  const file = before.argv.slice(1).findLast(looksLikePath);
  return (
    before.program !== after.program &&
    file === after.argv.at(-1) &&
    makes(failed) &&
    makes(next) &&
    !intentOf(next).reads
  );
}

/** `python -m shop.seed` after `python shop/seed.py`. */
function startsSameScript({ classification: { script = "" } }: Command, next: Command): boolean {
  return script.includes("/") && next.classification.argv.includes(script.replace(/\.\w+$/, "").replaceAll("/", "."));
}

/** An interpreter that was not found is started in another way, whatever it is given then. */
function startsMissing({ classification: { program }, words }: Command, next: Command, errors: string[]): boolean {
  const isMissing = errors.some((line) => line.includes(program) && /not (?:found|recognized)/.test(line));
  const isStarted = plainName((next.inner ?? next).classification.program) === plainName(program);
  return (
    isMissing && isStarted && hasRole(plainName(program), "interpreter") && next.words[0]?.value !== words[0]?.value
  );
}

/** `pnpm test` after `npm test`, or `docker compose exec web pytest` after `pytest`: the same work by other means. */
export function isCorrectedForm(failed: Command, next: Command, errors: string[]): boolean {
  const [before, after, named] = [failed.classification, next.classification, wordsNamedBy(errors, failed)];
  const isWrapped = next.key.endsWith(` ${failed.key}`) || next.text.endsWith(` ${failed.text}`);
  // `brew install make` does not run `make`.
  const installsIt = /(?:^| )(?:install|add)(?: |$)/.test(next.text.slice(0, -failed.text.length));
  if ((isWrapped && !installsIt) || failed.text.endsWith(` ${next.text}`) || startsMissing(failed, next, errors))
    return true;
  if (isGivenSameFile(failed, next) || startsSameScript(failed, next)) return true;
  // The error names a word of the command, and the next command is the same but for that word. With no task or
  // subcommand in its place, that only lists those that there are.
  const gone = before.argv.filter((word) => !after.argv.includes(word));
  const isSameWork = before.check
    ? after.check === before.check || ANY_CHECK.test(next.key)
    : after.argv.length <= before.argv.length + 1;
  const isReplaced = before.argv.length > 1 && after.subcommands.length >= before.subcommands.length;
  const isSameKind = !intentOf(next).reads === !intentOf(failed).reads;
  if (gone.length === 1 && named.includes(gone[0] ?? "") && isSameWork && isReplaced && isSameKind) return true;
  if (before.check || after.check) {
    const isVariant =
      before.program !== after.program || next.key.startsWith(`${failed.key}:`) || (!before.script && !!after.script);
    return before.check === after.check && isVariant;
  }
  if (before.script && plainName(before.script) !== plainName(after.script ?? "")) return false;
  return !failed.key.startsWith("git ") && isSameKind && overlap(plainWords(failed), plainWords(next)) >= 0.6;
}
