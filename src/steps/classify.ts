import type { CheckKind } from "../tools/ecosystem.ts";
import { checkKindOf } from "./checks.ts";
import { commandPath, type Invocation, invocationOf } from "./invocation.ts";
import { looksAround, looksAtVersionControl } from "./look-around.ts";
import { inlineScriptIndex } from "./shell/inline-text.ts";
import { argvOf, type SimpleCommand } from "./shell/simple-command.ts";
import { filesEditedBy, isScratch } from "./shell/written-files.ts";

/**
 * - `look`: reads files or the machine's state (`ls`, `grep`, `sed -n`, `--help`).
 * - `vcs-look`: reads version control (`git status`, `jj log`).
 * - `write`: only puts text into the files in its `writes` (`cat > f`, `sed -i`).
 * - `check`: builds, tests, lints or formats.
 * - `action`: anything else.
 */
export type CommandKind = "look" | "vcs-look" | "write" | "check" | "action";

export interface Classification extends Invocation {
  kind: CommandKind;
  check?: CheckKind;
  /** The program and its subcommands: `gh pr create`. */
  path: string;
}

function kindOf(command: SimpleCommand, invocation: Invocation): CommandKind {
  if (looksAtVersionControl(invocation)) return "vcs-look";
  const editsInPlace = filesEditedBy(invocation.argv).length > 0 && inlineScriptIndex(invocation.argv) > 0;
  if (!looksAround(invocation) && !editsInPlace) return checkKindOf(invocation) ? "check" : "action";
  if (command.writes.some((path) => !isScratch(path))) return "write";
  // `id=$(gh run list)` does what its substitution does.
  const inner = command.substitutions.map((substitution) => classify(substitution).kind);
  return (["action", "check", "vcs-look"] as const).find((kind) => inner.includes(kind)) ?? "look";
}

export function classify(command: SimpleCommand): Classification {
  const invocation = invocationOf(argvOf(command));
  const { program, argv, runners, subcommands, script } = invocation;
  const kind = kindOf(command, invocation);
  const check = kind === "check" ? checkKindOf(invocation) : undefined;
  return { program, argv, runners, subcommands, script, kind, check, path: commandPath(invocation) };
}
