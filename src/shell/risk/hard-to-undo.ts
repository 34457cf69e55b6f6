import { names } from "../command.ts";
import { SQL_CLIENTS } from "../inline-text.ts";
import { type Action, operandsOf, pathsFoundBy } from "./actions.ts";
import { HARMFUL_COMMANDS } from "./harmful-commands.ts";
import { harmsByName } from "./harmful-names.ts";
import { DELETE_FILES, DROP_DATA, type Harm } from "./harms.ts";
import { isDisposable } from "./paths.ts";

const CHANGES_DATA =
  /\b(?:drop\s+\w|truncate\s|delete\s+from\b|alter\s+\w|update\s+\S+\s+set\b|insert\s+into\b|flush(?:all|db)\b)|\.(?:drop\w*|delete\w+|remove|update\w+)\(|^(?:del|unlink)$/i;

function changesDatabase({ program, argv, command }: Action): boolean {
  if (!SQL_CLIENTS.has(program) && !argv.some((word) => /^(?:execute|query|sql)$/.test(word))) return false;
  const given = [
    ...argv,
    command.input ?? "",
    ...command.pipedFrom.flatMap(({ words }) => words.map(({ value }) => value)),
  ];
  const runsFile = command.reads.length > 0 || given.some((word) => /\.(?:sql|dump)(?:\.gz)?$/.test(word));
  return given.some((word) => CHANGES_DATA.test(word)) || (runsFile && SQL_CLIENTS.has(program));
}

const REMOVERS = names("rm unlink shred rimraf trash del truncate Remove-Item");

/** The paths that it deletes, as typed. */
function deletedPaths(action: Action): string[] {
  const { program, argv, subcommands } = action;
  // The number is `truncate`'s size, or how often `shred` overwrites.
  if (REMOVERS.has(program)) return operandsOf(action).filter((word) => program === "rm" || !/^\d+$/.test(word));
  if (/^(?:rd|rmdir)$/.test(program) && argv.some((word) => /^\/s$/i.test(word)))
    return operandsOf(action).filter((word) => !/^\/\w$/.test(word));
  if (program === "git" && subcommands[0] === "rm" && !argv.includes("--cached")) return operandsOf(action).slice(1);
  return program === "find" && argv.includes("-delete") ? pathsFoundBy(argv) : [];
}

export function harmsOf(action: Action): Harm[] {
  const { writes, text, folder } = action.command;
  // A redirection with no command empties its file.
  const empties = /^(?::|true)?$/.test(text) && writes.some((path) => !isDisposable(path, folder));
  if (action.harmless) return empties ? [DROP_DATA] : [];
  const harms: Harm[] = HARMFUL_COMMANDS.filter(({ pattern }) => pattern.test(action.line));

  const lost = deletedPaths(action).filter((path) => !isDisposable(path, folder));
  harms.push(
    ...lost.map((path) => ({ ...DELETE_FILES, destroys: path === "{}" ? "the files it is given" : `\`${path}\`` })),
  );
  if (changesDatabase(action)) harms.push(DROP_DATA);
  return harms.length > 0 ? harms : harmsByName(action).map((harm) => ({ ...harm, isGuess: true }));
}
