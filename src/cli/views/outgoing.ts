import type { Outgoing } from "../../sharing/bundle/outgoing.ts";
import { print, styled } from "../terminal.ts";

/** How the skill that leaves differs from the one in the vault, beyond its bookkeeping. */
export function printAlterations({ redacted, moved }: Pick<Outgoing, "redacted" | "moved">): void {
  for (const { file, line, text } of redacted)
    print(styled("yellow", `  Redacted ${file}:${line}: `), text.trim().slice(0, 200));
  if (moved.length > 0) print(styled("dim", `  Under metadata, since only some hosts know it: ${moved.join(", ")}`));
}
