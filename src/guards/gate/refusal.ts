// What the agent is told when the gate refuses.

import { GATE_MARK } from "../../text/gate-mark.ts";
import type { Doubt } from "./check.ts";

const MAX_NAMED = 8;

const CAUSES: Record<Doubt["cause"], string> = {
  unseen: "no tool output in this session gives it, and the user did not",
  unrelated: "this session gives that number only for something else",
  reported: "only a subagent's report or a summary gives it",
  stale: "the test run that gave it is older than a later edit to the code",
};

export function refusalOf(doubts: Doubt[], { isCommit }: { isCommit: boolean }): string {
  const more = doubts.length - MAX_NAMED;
  return [
    `${GATE_MARK}: ${isCommit ? "this commit message" : "your closing message"} states figures without a source.`,
    ...doubts.slice(0, MAX_NAMED).map(({ figure, cause }) => `- "${figure.quote}": ${CAUSES[cause]}.`),
    ...(more > 0 ? [`- and ${more} more.`] : []),
    "To clear it, run a command that prints the figure and state what it printed, or mark the figure as an estimate" +
      ` ("about …"), or leave it out. Then ${isCommit ? "run the whole command again: none of it ran" : "answer again"}.` +
      " If you know a figure to be right, say where it is from: none is refused twice.",
  ].join("\n");
}
