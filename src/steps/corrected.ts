// Whether one command is another put right.
import { overlap } from "../text/keywords.ts";
import type { Command } from "./command.ts";
import { looksLikePath } from "./files.ts";
import { actsOnRepository, FILE_TOOLS } from "./key.ts";
import { intentOf } from "./purpose.ts";

/** A program that signs its errors does not thereby name itself as their cause. */
const SIGNED = /^\S+ (?:error|ERR!) /;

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

/** `pnpm test` after `npm test`, or `docker compose exec web pytest` after `pytest`: the same work by other means. */
export function isCorrectedForm(failed: Command, next: Command, errors: string[]): boolean {
  const isWrapped = next.key.endsWith(` ${failed.key}`) || next.text.endsWith(` ${failed.text}`);
  // `brew install make` does not run `make`.
  const installsIt = /(?:^| )(?:install|add)(?: |$)/.test(next.text.slice(0, -failed.text.length));
  if ((isWrapped && !installsIt) || failed.text.endsWith(` ${next.text}`)) return true;
  const [before, after] = [failed.classification, next.classification];
  // The error names a word of the command, and the next command is the same but for that word.
  const gone = before.argv.filter((word) => !after.argv.includes(word));
  const isSameWork = before.check ? after.check !== undefined : after.argv.length <= before.argv.length + 1;
  if (gone.length === 1 && before.argv.length > 1 && isSameWork && wordsNamedBy(errors, failed).includes(gone[0] ?? ""))
    return true;
  if (isGivenSameFile(failed, next)) return true;
  if (before.check || after.check) {
    const isVariant = before.program !== after.program || next.key.startsWith(`${failed.key}:`);
    return before.check === after.check && isVariant;
  }
  if (before.script && after.script && plainName(before.script) !== plainName(after.script)) return false;
  const isSameKind = !intentOf(next).reads === !intentOf(failed).reads;
  return !failed.key.startsWith("git ") && isSameKind && overlap(plainWords(failed), plainWords(next)) >= 0.6;
}
