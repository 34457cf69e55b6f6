import type { Decided } from "../../actions/decide.ts";
import { print, printJson, styled } from "../terminal.ts";

const DONE: Record<string, string> = {
  promote: "Promoted",
  merge: "Merged",
  archive: "Archived",
  restore: "Restored",
  rename: "Renamed",
  scope: "Scoped",
  split: "Split",
  edit: "Edited",
};

export function printDecided(decided: Decided[], json = false): void {
  if (json) printJson(decided.map(({ name, action, reason }) => ({ name, action, reason })));
  else for (const { action, name, reason } of decided) print(`${DONE[action]} `, styled("bold", name), `: ${reason}`);
}
