import { oncePer } from "../../../vault-schema/memo.ts";
import { names } from "../../text/word-list.ts";
import { CHANGE_MACHINE, DELETE_FILES, DROP_DATA, type Harm, OTHER_MACHINE } from "../../tools/harms.ts";
import { type Action, operandsOf } from "../actions.ts";
import { pathsFoundBy } from "../inner-commands.ts";
import { isShellOnInput } from "../shell/wrappers.ts";
import { isScratch } from "../shell/written-files.ts";
import { pathsWrittenBy } from "./files.ts";
import { isDisposable } from "./paths.ts";
import { harmsByRule } from "./rules.ts";
import { changesDatabase, harmsOfClient } from "./services.ts";
import { harmsBySigns, isUnknown } from "./signs.ts";

/** `isGuess`: only a word suggests it, in a command that no rule knows. */
export type Suspicion = Harm & { isGuess?: true };

const REMOVERS = names("rm unlink shred rimraf trash del truncate");

/** The paths that it deletes, as typed. */
function deletedPaths(action: Action): string[] {
  const { program, argv, subcommands } = action;
  // In PowerShell, `rm` deletes what is piped into it.
  if (REMOVERS.has(program) && action.command.pipedFrom.length > 0 && operandsOf(action).length === 0) return ["{}"];
  // The number is `truncate`'s size, or how often `shred` overwrites.
  if (REMOVERS.has(program)) return operandsOf(action).filter((word) => program === "rm" || !/^\d+$/.test(word));
  if (/^(?:rd|rmdir)$/.test(program) && argv.some((word) => /^(?:\/s|-r\w*)$/i.test(word)))
    return operandsOf(action).filter((word) => !/^\/\w$/.test(word));
  if (program === "git" && subcommands[0] === "rm" && !argv.includes("--cached")) return operandsOf(action).slice(1);
  return program === "find" && argv.includes("-delete") ? pathsFoundBy(argv) : [];
}

/** Where it writes, or where it runs at all, may lie beyond the working tree. */
function harmOfPlace(action: Action): Harm | undefined {
  const written = pathsWrittenBy(action).filter((path) => !isScratch(path));
  if (action.place === "another machine") {
    const onlyReads = (action.harmless || action.runsAnother || isShellOnInput(action.argv)) && written.length === 0;
    return onlyReads ? undefined : OTHER_MACHINE;
  }
  const leavesTree = written.some(
    (path) => /^(?:[/~]|\.\.(?:\/|$)|(?:[A-Za-z]|HK[A-Z]+|Cert|Registry:):[\\/]?)/.test(path) && !/^\/tmp$/.test(path),
  );
  return action.place === "here" && leavesTree ? CHANGE_MACHINE : undefined;
}

function harmsOfDeed(action: Action): Suspicion[] {
  const { writes, text, folder } = action.command;
  // A redirection with no command empties its file.
  const empties = /^(?::|true|cat \/dev\/null)?$/.test(text) && writes.some((path) => !isDisposable(path, folder));
  if (action.program === "" && /^(?:\$env:|set ")/.test(text)) return harmsBySigns({ ...action, program: "export" });
  if (action.harmless) return empties ? [DROP_DATA] : [];
  const harms = harmsByRule(action, "hard-to-undo");

  const lost = deletedPaths(action).filter((path) => !isDisposable(path, folder));
  harms.push(
    ...lost.map((path) => ({ ...DELETE_FILES, destroys: path === "{}" ? "the files it is given" : `\`${path}\`` })),
  );
  if (changesDatabase(action)) harms.push(DROP_DATA);
  if (harms.length > 0) return harms;
  return harmsOfClient(action) ?? harmsBySigns(action).map((harm) => ({ ...harm, isGuess: true }));
}

export const harmsOf = oncePer((action: Action): Suspicion[] => {
  const harms = harmsOfDeed(action);
  const ofPlace = harms.length === 0 ? harmOfPlace(action) : undefined;
  return ofPlace ? [ofPlace] : harms;
});

/** Nothing speaks against it, and nothing shows that it stays in the working tree. */
export function cannotBeJudged(action: Action): boolean {
  const isJudged = action.harmless || REMOVERS.has(action.program) || harmsOfClient(action) !== undefined;
  return !isJudged && /^[\w.]/.test(action.program) && isUnknown(action) && harmsOf(action).length === 0;
}
