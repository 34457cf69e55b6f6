// What the history leaves open about a workflow. Each question comes with a guess, and a clean workflow raises none.
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import { series } from "../prose.ts";
import type { Action } from "../steps/timeline.ts";
import { countSessions } from "../tally.ts";
import { commonestSwap } from "./order.ts";
import type { Part } from "./procedure.ts";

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
const ACTS_ELSEWHERE = /deploy|publish|apply|upgrade|migrate/;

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

function divergence({ parts, orders }: Observed): Question[] {
  const swap = commonestSwap(orders);
  if (!swap || swap.runs < Math.max(2, 0.3 * orders.length)) return [];
  // The order of two checks, or of two looks, is a matter of taste.
  if ([swap.earlier, swap.later].every((number) => parts[number - 1]?.intent.check || parts[number - 1]?.intent.reads))
    return [];
  const question = `Must step ${swap.earlier} come before step ${swap.later}?`;
  return [[`${question} Guess: no (${swap.runs} of ${orders.length} runs had them the other way round).`]];
}

/** One question for the steps that most runs took, and one for each of the others. */
function partialSteps({ parts }: Observed): Question[] {
  const questions: Question[] = [];
  const usual: string[] = [];
  parts.forEach(({ step: { partial, kind } }, index) => {
    if (!partial || partial.condition) return;
    const occasion = kind === "shell" || kind === "mcp" ? "the task calls for it" : "the change bears on it";
    if (partial.taken >= partial.of / 2) usual.push(String(index + 1));
    else questions.push([`Is step ${index + 1} needed every time? Guess: no, only when ${occasion}.`]);
  });
  const subject = usual.length > 1 ? "Are steps " : "Is step ";
  if (usual.length > 0)
    questions.push([subject, ...series(usual), " needed every time? Guess: yes, unless you are told otherwise."]);
  return questions;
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
  return [unexplainedRetries, bareValues, divergence, partialSteps, missingCheck].flatMap((ask) => ask(observed));
}
