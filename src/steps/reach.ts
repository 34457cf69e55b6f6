// How far a program can reach. One that is not listed here must show by its words that it is harmless.
import { hasRole } from "../tools/index.ts";
import { isCheckingProgram } from "./checks.ts";
import type { Invocation } from "./invocation.ts";
import { isInterpreter } from "./shell/inline-text.ts";

/**
 * - `files`: its operands are files or names, and say nothing about what it does.
 * - `toolchain`: it works on the project, unless a subcommand says otherwise.
 * - `own`: a script or task of the project's.
 * - `service`: all that it changes lies outside the working tree.
 */
export type Reach = "files" | "toolchain" | "own" | "service" | "unknown";

/** Programs that control or administer something are named so: `systemctl`, `mysqladmin`, `kafka-topics`. */
function isNamedAsClient(program: string): boolean {
  return /\w(?:ctl|adm|admin)$/.test(program) || hasRole(program.split(/[-_.]/)[0] ?? "", "service");
}

export function reachOf(invocation: Invocation): Reach {
  const { program, script, runners } = invocation;
  if (hasRole(program, "fileTool") && script === undefined) return "files";
  if (isCheckingProgram(program) || (hasRole(program, "toolchain") && script === invocation.argv[0]))
    return "toolchain";
  const isModule = /^py/.test(runners.at(-1) ?? "") && program.includes(".");
  if (script !== undefined || hasRole(program, "taskRunner") || isModule) return "own";
  if (hasRole(program, "projectTool")) return "toolchain";
  if (hasRole(program, "database") || isNamedAsClient(program)) return "service";
  return hasRole(program, "toolchain") || isInterpreter(program) ? "toolchain" : "unknown";
}
