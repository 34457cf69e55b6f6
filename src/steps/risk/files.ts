import { oncePer } from "../../../vault-schema/memo.ts";
import { hasRole } from "../../tools/index.ts";
import { type Action, operandsOf } from "../actions.ts";
import { joinFolder } from "../shell/folder.ts";
import { isDevice } from "../shell/written-files.ts";

/** The options that name where a program writes. */
const OUTPUT_OPTIONS = new Map([
  ["wget", /^-\w*O$|^--output-document$/],
  ["sort", /^-\w*o$|^--output$/],
  ["find", /^-f(?:print[0f]?|ls)$/],
  ["unzip", /^-d$/],
]);

function namedTargets(action: Action): string[] {
  const { program, argv } = action;
  const operands = operandsOf(action);
  if (/^(?:cp|mv|ln|install|rsync)$/.test(program)) return operands.slice(1).slice(-1);
  if (/^(?:touch|mkdir)$/.test(program)) return operands;
  if (/^(?:chmod|chown)$/.test(program)) return operands.slice(1);
  if (/^(?:uniq|xxd)$/.test(program)) return operands.filter((word) => !/^\d+$/.test(word)).slice(1, 2);
  const option = OUTPUT_OPTIONS.get(program) ?? (hasRole(program, "downloader") ? /^-\w*o$|^--output$/ : undefined);
  const words = argv.flatMap((word) => (word.startsWith("--") ? word.split(/=(.*)/, 2) : word));
  // For other programs, `-o` may as well name a format. A path from the root or the home is none.
  const isOutput = (word: string, before: string): boolean =>
    option ? option.test(before) : /^(?:-o|--out(?:put|file|-?dir)?)$/.test(before) && /^[/~]/.test(word);
  return words.filter((word, index) => isOutput(word, words[index - 1] ?? "") && !isDevice(word));
}

/** The files and folders that an action creates or changes, from where the call began. */
export const pathsWrittenBy = oncePer((action: Action): string[] => {
  const { writes, folder } = action.command;
  return [...writes, ...namedTargets(action)].map((path) => joinFolder(folder, path) ?? ".");
});
