import { joinFolder } from "../folder.ts";
import { type Action, operandsOf } from "./actions.ts";
import { DOWNLOADERS } from "./network.ts";

function namedTargets(action: Action): string[] {
  const { program, argv } = action;
  const operands = operandsOf(action);
  if (/^(?:cp|mv|ln|install|rsync)$/.test(program)) return operands.slice(1).slice(-1);
  if (/^(?:touch|mkdir)$/.test(program)) return operands;
  if (/^(?:chmod|chown)$/.test(program)) return operands.slice(1);
  if (!DOWNLOADERS.has(program)) return [];
  const option = program === "wget" ? /^-\w*O$|^--output-document$/ : /^-\w*o$|^--output$/;
  return argv.filter((word, index) => option.test(argv[index - 1] ?? "") && word !== "-" && word !== "/dev/null");
}

/** The files and folders that an action creates or changes, from where the call began. */
export function pathsWrittenBy(action: Action): string[] {
  const { writes, folder } = action.command;
  return [...writes, ...namedTargets(action)].map((path) => joinFolder(folder, path) ?? ".");
}
