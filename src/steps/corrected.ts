// Whether one command is another put right.
import { overlap } from "../text/keywords.ts";
import type { Command } from "./command.ts";
import { intentOf } from "./purpose.ts";

function operandCount({ words }: Command): number {
  return words.filter(({ role }) => role === "operand").length;
}

const UNKNOWN_NAME =
  /unknown|unrecogni[sz]ed|missing script|no rule to make|not found|no such|does not contain|don't know how|not a \w+ command/i;

/** The error says that a word of the command does not exist, and the next command is the same but for that word. */
function replacesUnknownName(failed: Command, next: Command, error: string): boolean {
  const named = new Set(UNKNOWN_NAME.test(error) ? error.split(/[\s'"`‘’]+|[.:](?:\s|$)/) : []);
  const kept = new Set(next.classification.argv);
  const gone = failed.classification.argv.filter((word) => !kept.has(word));
  const isSameLength = Math.abs(next.classification.argv.length - failed.classification.argv.length) <= 1;
  return gone.length === 1 && named.has(gone[0] ?? "") && isSameLength && failed.classification.argv.length > 1;
}

/** `pnpm test` after `npm test`, or `docker compose exec web pytest` after `pytest`: the same work by other means. */
export function isCorrectedForm(failed: Command, next: Command, error: string): boolean {
  if (next.key.endsWith(` ${failed.key}`) || replacesUnknownName(failed, next, error)) return true;
  const [before, after] = [failed.classification, next.classification];
  if (before.check || after.check) {
    const isVariant = before.program !== after.program || next.key.startsWith(`${failed.key}:`);
    return before.check === after.check && isVariant && operandCount(next) <= operandCount(failed);
  }
  const [old, now] = [new Set(before.argv), new Set(after.argv)];
  return (
    !failed.key.startsWith("git ") &&
    !next.key.includes("/") &&
    overlap(old, now) >= 0.6 &&
    !intentOf(next).reads === !intentOf(failed).reads
  );
}
