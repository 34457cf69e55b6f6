// What the history leaves open about a workflow. Each question comes with a guess, and a clean workflow raises none.
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { countSessions, unique } from "../../../vault-schema/tally.ts";
import { placeholdersIn } from "../../steps/index.ts";
import { codeSeries } from "../../text/series.ts";
import type { Action } from "../timeline.ts";
import { commonestSwap } from "./order.ts";
import type { Part } from "./part.ts";

interface Observed {
  parts: Part[];
  /** The step numbers of each run, in its own order. */
  orders: number[][];
  isVerified: boolean;
}

type Question = Phrase[];

const BARE_VALUE =
  /https?:\/\/(?!localhost|127\.)[^\s"'<]+(?=[\s"']|$)|\b(?=[\da-f-]*\d)[\da-f][\da-f-]{11,}\b|(?<![\w.=-])\d{6,}\b/;

/** Steps whose effect lies where their own exit code may not show it. */
const ACTS_ELSEWHERE = /deploy|publish|apply|helm upgrade/;

const OPAQUE = /^<(?:(?:second|third|fourth)-)?(?:id|commit|revision|parent)>$/;
const CHORES = /^git (?:fetch|pull|branch -d|worktree remove|push --delete)$/;

function passedOnRetry({ line, index, step }: Action): boolean {
  const previous = line[index - 1]?.step;
  return previous?.outcome === "failed" && previous.text === step.text && previous.folder === step.folder;
}

function unexplainedRetries({ parts }: Observed): Question[] {
  return parts.flatMap(({ proofs }, index) => {
    const retries = proofs.filter(passedOnRetry);
    const question = `Why did step ${index + 1} fail and then pass unchanged in ${retries.length} runs?`;
    return countSessions(retries) < 2 ? [] : [[`${question} Guess: it is flaky, so try it once more.`]];
  });
}

function bareValues({ parts }: Observed): Question[] {
  return parts.flatMap(({ step }, index) => {
    const value = BARE_VALUE.exec(step.text)?.[0];
    return value ? [["Is ", code(value), ` in step ${index + 1} always the same? Guess: yes, as in most runs.`]] : [];
  });
}

/** One id is that of the thing at hand. Several stand for choices that the commands do not show. */
export function unexplainedIds(parts: Part[]): string[] {
  const ids = unique(parts.flatMap(({ step }) => placeholdersIn(step.text))).filter((name) => OPAQUE.test(name));
  return ids.length > 1 ? ids : [];
}

function origins({ parts }: Observed): Question[] {
  const ids = unexplainedIds(parts);
  return ids.length > 0
    ? [["Where do ", ...codeSeries(ids), " come from? Guess: look them up first, and ask if in doubt."]]
    : [];
}

function divergence({ parts, orders }: Observed): Question[] {
  const swap = commonestSwap(orders);
  if (!swap || swap.runs < Math.max(2, 0.3 * orders.length)) return [];
  // The order of two checks or looks, or of two chores that passed in both orders, is a matter of taste.
  const pair = [swap.earlier, swap.later].flatMap((number) => parts[number - 1] ?? []);
  if (pair.every(({ intent }) => intent.check || intent.reads) || pair.every(({ step }) => CHORES.test(step.key)))
    return [];
  const question = `Must step ${swap.earlier} come before step ${swap.later}?`;
  return [[`${question} Guess: no (${swap.runs} of ${orders.length} runs had them the other way round).`]];
}

/** A check or a look does no harm, so its share says enough. */
function partialSteps({ parts }: Observed): Question[] {
  return parts.flatMap(({ step: { partial }, intent }, index): Question[] => {
    if (!partial || partial.condition || intent.check || intent.reads) return [];
    const guess = partial.taken >= partial.of / 2 ? "always, unless you are told otherwise" : "only on request";
    return [[`When is step ${index + 1} needed? Guess: ${guess}.`]];
  });
}

function missingCheck({ parts, isVerified }: Observed): Question[] {
  if (isVerified || !parts.some(({ step }) => ACTS_ELSEWHERE.test(step.key) && step.kind === "shell")) return [];
  return [
    [
      `How do you know that it worked? Guess: step ${parts.length} ends without an error (the runs made no later check).`,
    ],
  ];
}

/** The most pressing first. */
export function questionsAbout(observed: Observed): Question[] {
  return [unexplainedRetries, bareValues, origins, divergence, partialSteps, missingCheck].flatMap((ask) =>
    ask(observed),
  );
}
