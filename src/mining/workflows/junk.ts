// What is not worth a person's time, even as a draft.
import { countSessions } from "../../../vault-schema/tally.ts";
import { isFileKey, isProse, pathOfKey } from "../../steps/files.ts";
import { COMMITS } from "../../steps/intents.ts";
import { plainText } from "../../text/series.ts";
import { INSTALL } from "../../tools/intents.ts";
import type { Run } from "../discover/candidate.ts";
import { GUESSABLE } from "../draft/confidence.ts";
import { isShortLived, type Project } from "../project.ts";
import { setsOneVersion } from "./file-wording.ts";
import type { Workflow } from "./one-purpose.ts";
import { isBound, type Part } from "./part.ts";
import { saysPurpose, type Title } from "./title.ts";
import type { Trigger } from "./trigger.ts";

/** In this many sessions, steps are a routine, and in fewer they may have met by chance. */
const OFTEN = 5;
/** In this share of a project's sessions, a request is part of the person's day. */
const DAILY = 0.3;
/** Checks are said to follow every change only if this share of the project's sessions took them. */
const USUAL_CHECKS = 0.2;
/** Less news than two steps give that are neither a check, an install nor version control. */
const LITTLE_NEWS = 0.25;

interface Described {
  runs: Run[];
  parts: Part[];
  title: Title;
  trigger: Trigger;
  news: number;
  /** One of the project's commands or skills often does it. */
  isDirected: boolean;
}

function isWork({ step, intent }: Part): boolean {
  return !intent.check && !intent.reads && intent !== INSTALL && !/^(?:git |file:|export )/.test(step.key);
}

export function isJunk({ runs, parts, title, trigger, news, isDirected }: Described, project: Project): boolean {
  if (isDirected && (news < GUESSABLE || !saysPurpose(title) || parts.every(({ intent }) => intent.reads))) return true;
  const isOften = countSessions(runs) >= OFTEN;
  // One check is a line of the handbook, whatever notes are written and staged beside it.
  const [only, ...others] = parts.filter(({ step }) => !COMMITS.test(step.key) && !isProse(pathOfKey(step.key)));
  if (only?.intent.check && others.length === 0) return true;
  // So is one command after the change of a file, which is its occasion.
  const work = parts.filter(({ step }) => !isFileKey(step.key) || !plainText(trigger.words ?? []).includes(step.text));
  if (work.length === 1 && !isFileKey(work[0]?.step.key ?? "")) return true;
  const isRare = countSessions(runs) < Math.max(OFTEN, USUAL_CHECKS * project.sessionStarts.length);
  if (trigger.isHabit && isRare && parts.every(({ intent }) => intent.check || intent.reads)) return true;
  // What any agent does untold.
  if (news === 0) return title.from !== "goal" || !isOften;
  // Files that are being worked on change together for a day or two.
  if (parts.every(({ step }) => isFileKey(step.key)))
    return (
      !setsOneVersion(parts) &&
      isShortLived(
        project,
        runs.map(({ anchor }) => anchor.entry),
      )
    );
  const bound = parts.filter(isBound);
  if (trigger.words) return !isOften && news < GUESSABLE && bound.length < 2;
  // Where nobody has a word or an occasion for them, only the counts can show that the steps belong together.
  if (!saysPurpose(title)) return news < LITTLE_NEWS || (bound.filter(isWork).length < 2 && bound.length < 3);
  if (bound.length >= 2 || bound.some(({ intent }) => intent.goal && !intent.reads)) return false;
  // One command among checks and commits is a line of the handbook.
  return !isOften || news < GUESSABLE || parts.filter(isWork).length === 1;
}

/** What any agent does untold is worth a name only to a person who keeps asking for it. */
export function isWorthCalling({ pattern, runs, isAskedFor }: Workflow, { sessionStarts }: Project): boolean {
  return pattern.merits.specificity > 0 || (isAskedFor && countSessions(runs) >= DAILY * sessionStarts.length);
}
