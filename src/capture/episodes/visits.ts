// A session may begin in one project and then work in an excluded one. What is said about that work stays out with it.

import type { CallEvent } from "../../hosts/events.ts";
import { parseShell } from "../../steps/index.ts";
import { resolveFrom } from "../place.ts";
import type { OpenEpisode } from "./open-episode.ts";
import { readReplies } from "./replies.ts";
import type { Surroundings } from "./shell-call.ts";

/**
 * `now`: the turn has been in something excluded. `before`: an earlier one has, and the agent has not worked elsewhere
 * since, so it may still be talking of that.
 */
export type Visit = "now" | "before";

const CHANGES_FOLDER = /\b(?:cd|chdir|pushd|sl|(?:set|push)-location)\b/i;

/** Whether a call runs in, reads, changes or delegates work on something excluded. */
export function isVisit({ tool, input, returnsReport }: CallEvent, { cwd, exclusion }: Surroundings): boolean {
  if (exclusion.isEmpty) return false;
  if ("paths" in tool) return tool.paths.some((path) => exclusion.hasPath(resolveFrom(cwd, path)));
  if (tool.kind === "shell") {
    const start = resolveFrom(cwd, tool.cwd ?? ".");
    const moves = CHANGES_FOLDER.test(tool.command) ? parseShell(tool.command, tool.shell).commands : [];
    const folders = [start, ...moves.map(({ folder = "." }) => resolveFrom(start, folder))];
    return folders.some(exclusion.hasPath) || exclusion.isNamedIn(tool.command, start);
  }
  const texts = Object.values(input ?? {})
    .flat()
    .filter((value) => typeof value === "string");
  return texts.some((text) => (returnsReport ? exclusion.isMentionedIn : exclusion.isNamedIn)(text, cwd));
}

/** Takes out the prompts that asked for the excluded work: those that name it, or that led to nothing else so far. */
export function dropRequests(open: OpenEpisode, { cwd, exclusion }: Surroundings): void {
  open.hasVisited = true;
  readReplies(open, { isAnswerNeeded: true });
  if (open.turns.every(({ steps }) => steps.length === 0) || exclusion.isMentionedIn(open.answer, cwd))
    open.answer = "";
  for (const turn of open.turns) {
    if (turn.steps.length > 0 && !exclusion.isMentionedIn(turn.prompt, cwd)) continue;
    turn.prompt = "";
    delete turn.request;
  }
}
