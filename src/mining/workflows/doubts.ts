import { countSessions, share, sumBy } from "../../../vault-schema/tally.ts";
import { hidesScript } from "../../steps/command.ts";
import { isFileKey } from "../../steps/files.ts";
import { placeholdersIn } from "../../steps/index.ts";
import { type Candidate, MIN_RECURRENCE, type Run } from "../discover/candidate.ts";
import { reachesOut } from "../draft/effects.ts";
import { passed } from "../timeline.ts";
import { setsOneVersion } from "./file-wording.ts";
import { areCopies } from "./files-together.ts";
import type { Part } from "./part.ts";
import { saysPurpose, type Title } from "./title.ts";
import type { Trigger } from "./trigger.ts";

/** A blank whose name does not say what goes into it, or a value that looks as if it should have been one. */
const UNCLEAR_BLANK =
  /^<(?:(?:second|third|fourth)-[\w-]+|name|value|folder|target|id|commit|revision|parent|text|args?)>$/;
const NAMED_BY_OPTION = /--(name|id)[ =]<\1>/g;
const BARE_VALUE = /\b(?=[\da-f-]*\d)[\da-f][\da-f-]{11,}\b|(?<![\w.=-])\d{6,}\b/;

/** A script that the ledger does not keep is a missing step if this share of the runs had one. */
const USUAL_SCRIPT = 0.8;

/** Before a habit's steps, a script is the change that calls for them. */
function hadHiddenScript({ taken, anchor }: Run, isHabit: boolean): boolean {
  const places = [...taken.values()].map(({ index }) => index);
  const near = anchor.line.slice(Math.max(0, Math.min(...places) - (isHabit ? 0 : 1)), Math.max(...places) + 2);
  return near.some((action) => hidesScript(action) && action.opening === anchor.opening);
}

export function doubtsAbout({ asked, runs }: Candidate, parts: Part[], title: Title, trigger: Trigger): string[] {
  const steps = parts.map(({ step }) => step);
  const doubts: [holds: boolean, reason: string][] = [
    [sumBy(steps, ({ partial }) => (partial ? partial.taken / partial.of : 1)) < 2, "it is mostly a single step"],
    [!parts.some(({ proofs }) => proofs.some(passed)), "no run is known to have passed"],
    [
      asked !== undefined && steps.some(reachesOut) && title.from !== "goal",
      "your words for it may not be meant to send the work",
    ],
    [
      share(runs, (run) => hadHiddenScript(run, trigger.isHabit)) >= USUAL_SCRIPT,
      "its runs also had a script that is not kept",
    ],
    [!saysPurpose(title), "nothing says what it is for"],
    [trigger.words === undefined, "nothing says when to use it"],
    [
      steps.some(
        ({ key, text, folder = "" }) =>
          !isFileKey(key) &&
          placeholdersIn(`${text.replace(NAMED_BY_OPTION, "")} ${folder}`).some((blank) => UNCLEAR_BLANK.test(blank)),
      ),
      "it does not say what goes into a blank",
    ],
    [steps.some(({ text }) => BARE_VALUE.test(text)), "it has an id that may change"],
    [steps.some(({ kind, args }) => kind === "mcp" && !args), "the arguments of a call are not known"],
    [
      // Of copies, everyone knows: the same again.
      steps.every(({ key }) => isFileKey(key)) &&
        !setsOneVersion(parts) &&
        !(
          areCopies(steps.map(({ text }) => text)) &&
          parts.every(({ proofs }) => countSessions(proofs.filter(passed)) > MIN_RECURRENCE)
        ),
      "the history does not show what the edits were",
    ],
  ];
  return doubts.flatMap(([holds, reason]) => (holds ? reason : []));
}
