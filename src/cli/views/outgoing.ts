import type { Outgoing } from "../../sharing/bundle/outgoing.ts";
import { counted } from "../../text/wording.ts";
import { confirm, hasTerminal } from "../ask.ts";
import { print, styled } from "../terminal.ts";

/** How the skill that leaves differs from the one in the vault, beyond its bookkeeping. */
export function printAlterations({
  redacted,
  withheld,
  moved,
}: Pick<Outgoing, "redacted" | "withheld" | "moved">): void {
  for (const { file, line, text } of redacted)
    print(styled("yellow", `  Redacted ${file}:${line}: `), text.trim().slice(0, 200));
  if (withheld > 0)
    print(styled("dim", `  Left behind: ${counted(withheld, "comment")} or wiki ${withheld > 1 ? "links" : "link"}`));
  if (moved.length > 0) print(styled("dim", `  Under metadata, since only some hosts know it: ${moved.join(", ")}`));
}

export function printDoubts(doubts: string[], indent: string): void {
  for (const doubt of doubts) print(styled("yellow", `${indent}${doubt}`));
}

export async function confirmDoubts({ name, doubts }: Outgoing): Promise<boolean> {
  if (!hasTerminal()) return false;
  printDoubts(doubts, `${name}: `);
  return confirm("Let it leave as it is?", {});
}
