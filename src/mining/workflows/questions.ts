// What the history leaves open about a workflow. Each question comes with a guess, and a clean workflow raises none.
import { code, type Phrase } from "../../../vault-schema/markdown.ts";
import type { ProcedureStep } from "../pattern.ts";
import { type Action, isEdit } from "../steps/timeline.ts";
import { countSessions } from "../tally.ts";
import { commonestSwap } from "./order.ts";

export interface Observed {
  steps: ProcedureStep[];
  /** The actions behind each step. */
  actions: Action[][];
  /** The step numbers of each run, in its own order. */
  orders: number[][];
  /** It changes something beyond the working copy, and no check follows. */
  isUnchecked: boolean;
  onlyReads: boolean;
}

const BARE_VALUE =
  /https?:\/\/(?!localhost|127\.)[^\s"'<]+|\b(?=[\da-f-]*\d)[\da-f][\da-f-]{11,}\b|(?<![\w.=-])\d{6,}\b/;

function passedOnRetry({ line, index, step }: Action): boolean {
  const previous = line[index - 1];
  return (
    previous !== undefined &&
    !isEdit(previous) &&
    previous.step.outcome === "failed" &&
    previous.step.text === step.text &&
    previous.step.folder === step.folder
  );
}

function unexplainedRetries({ actions }: Observed): Phrase[][] {
  return actions.flatMap((own, index) => {
    const retries = own.filter(passedOnRetry);
    if (countSessions(retries) < 2) return [];
    return [
      [
        `Why did step ${index + 1} fail and then pass unchanged in ${retries.length} runs? Guess: it is flaky, so try it once more.`,
      ],
    ];
  });
}

function divergence({ orders, onlyReads }: Observed): Phrase[][] {
  const swap = commonestSwap(orders);
  if (!swap || onlyReads || swap.runs < Math.max(2, 0.3 * orders.length)) return [];
  const { earlier, later, runs } = swap;
  return [
    [
      `Must step ${earlier} come before step ${later}? Guess: no (${runs} of ${orders.length} runs had them the other way round).`,
    ],
  ];
}

function missingCheck({ isUnchecked, steps }: Observed): Phrase[][] {
  return isUnchecked
    ? [
        [
          `How do you know that it worked? Guess: step ${steps.length} ends without an error (the runs made no later check).`,
        ],
      ]
    : [];
}

function bareValues({ steps }: Observed): Phrase[][] {
  return steps.flatMap(({ text }, index) => {
    const value = BARE_VALUE.exec(text)?.[0];
    return value
      ? [["Is ", code(value), ` in step ${index + 1} always the same? Guess: yes (it was in most runs).`]]
      : [];
  });
}

function partialSteps({ steps }: Observed): Phrase[][] {
  return steps.flatMap(({ partial, kind }, index) => {
    if (!partial || partial.condition) return [];
    const otherwise =
      kind === "shell" || kind === "mcp"
        ? "no, only when the task calls for it"
        : "no, only when the change bears on that file";
    return [
      [
        `Is step ${index + 1} needed every time? Guess: ${partial.taken > partial.of / 2 ? "yes, since most runs took it" : otherwise}.`,
      ],
    ];
  });
}

export function questionsAbout(observed: Observed): Phrase[][] {
  return [unexplainedRetries, bareValues, divergence, partialSteps, missingCheck].flatMap((ask) => ask(observed));
}
