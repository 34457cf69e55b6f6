export type { CheckKind } from "./checks.ts";
export { type Classification, type CommandKind, classify } from "./classify.ts";
export { argvOf, everyCommand, type ParsedShell, type ShellWord, type SimpleCommand } from "./command.ts";
export { joinFolder } from "./folder.ts";
export { parseShell } from "./parse.ts";
export { placeholdersIn } from "./placeholders.ts";
export { isScratch } from "./written-files.ts";
