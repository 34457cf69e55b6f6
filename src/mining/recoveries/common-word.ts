// One cure, typed in different ways: `-t main` and `--tenant main`, a variable set inline and exported, `cd web` and
// `--prefix web`. What they have in common is a word that the failed command lacked.
import { bestBy, commonest, countSessions, groupBy, unique } from "../../../vault-schema/tally.ts";
import { actsOnRepository } from "../../steps/key.ts";
import type { Attempt } from "./attempts.ts";
import { type Difference, optionsOf, wordsWith } from "./differences.ts";
import { type Fix, MIN_SESSIONS } from "./fixes.ts";
import { changesCommand, isNeeded, type Runs } from "./necessity.ts";
import { gistOf } from "./signature.ts";

/** The evidence is weaker than for a cure that was typed alike, so the command must pass within so many steps. */
const AT_ONCE = 3;
/** Folders that any tool lies in. */
const ANYWHERE = /^(?:bin|src|lib|usr|tmp|tests?|true|false|\W*)$/;

function wordsOf({ kind, what, action: { command, key } }: Difference): string[] {
  if (!command || (kind === "run" && actsOnRepository(key))) return [];
  if (kind === "folder") return [what];
  if (kind === "program") return what.split(" ").flatMap((word) => word.split("/").slice(0, -1));
  if (kind === "add")
    return [what.startsWith("-") ? (optionsOf(command).get(what)?.slice(what.length).trim() ?? "") : what];
  if (kind !== "run") return [];
  const variables = wordsWith(command, "variable").map((word) => word.replace(/=.*/s, "="));
  const paths = command.classification.argv.slice(1).filter((word) => /^[^-]*[./]/.test(word));
  return [...variables, ...paths.flatMap((path) => [path, path.split("/", 1)[0] ?? ""])];
}

/** The attempts all follow one signature. */
export function fixByCommonWord(attempts: Attempt[], runs: Runs): Fix | undefined {
  const worked = attempts.filter((attempt) => attempt.worked);
  const uses = worked
    .filter(({ hadEdits, failure, retry }) => !hadEdits && retry.index - failure.index <= AT_ONCE)
    .flatMap((attempt) =>
      attempt.differences.flatMap((difference) =>
        unique(wordsOf(difference))
          .filter((word) => !ANYWHERE.test(word) && !attempt.failure.step.text.includes(word))
          .map((word) => ({ attempt, difference, session: attempt.session, about: `${word} ${gistOf(attempt.line)}` })),
      ),
    );
  const same = bestBy(groupBy(uses, ({ about }) => about).values(), countSessions) ?? [];
  const fixed = unique(same.map(({ attempt }) => attempt));
  // A corrected command is told in fewer words than a step before it.
  const corrections = same.filter(({ difference }) => changesCommand(difference));
  const told = commonest(corrections.length > 0 ? corrections : same, ({ difference }) => difference.what).at(-1);
  if (!told || countSessions(fixed) < MIN_SESSIONS || !isNeeded(told.difference, fixed, runs)) return undefined;
  const inVain = attempts.filter(
    (attempt) => !attempt.worked && attempt.differences.some(({ what }) => what === told.difference.what),
  );
  return { differences: [told.difference], fixed, inVain: inVain.length, otherwise: worked.length - fixed.length };
}
