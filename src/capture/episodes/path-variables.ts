import { redact } from "../../redact/index.ts";
import type { SimpleCommand } from "../../steps/index.ts";

const PATH_ASSIGNMENT = /^(\w+)=((?:~|\.{1,2})?\/[\w@./-]+)$/;
const VARIABLE = /\$(?:(\w+)|\{(\w+)\})/g;

/** `W=../web; cd $W` is two commands, and the first is no step. Its path is put where the others use it. */
export function withPathVariables(commands: SimpleCommand[]): SimpleCommand[] {
  if (commands.every(({ program }) => program !== "")) return commands;
  const paths = new Map<string, string>();
  const expand = (text: string): string =>
    text.replace(VARIABLE, (whole, plain?: string, braced?: string) => paths.get(plain ?? braced ?? "") ?? whole);
  return commands.map((command) => {
    const { program, env, text, folder, writes } = command;
    for (const { value } of program === "" ? env : []) {
      const [, name, path] = PATH_ASSIGNMENT.exec(value) ?? [];
      // Away from its name, a secret could no longer be told for one.
      if (name && path && redact(value) === value) paths.set(name, path);
      else paths.delete(value.split("=", 1)[0] ?? "");
    }
    if (paths.size === 0) return command;
    return { ...command, text: expand(text), folder: folder && expand(folder), writes: writes.map(expand) };
  });
}
