// The keys under which an edit is counted: its own file, and each pattern of files that it is one of.
import { posix } from "node:path";
import { groupBy, unique } from "../../../vault-schema/tally.ts";
import { wordsWith } from "../../steps/command.ts";
import { fileKey, isNewFilePattern, isProse, isSource, pathOfKey } from "../../steps/files.ts";
import { isDisposable } from "../../steps/risk/paths.ts";
import { type Action, isEdit, passed } from "../timeline.ts";

const [PAGE, FOLDER] = ["<page>", "<folder>"];

/** `docs/<page>.md` is any page of a folder. */
export function isPage(path: string): boolean {
  return path.includes(PAGE);
}

/** `plugins/<folder>/plugin.json` is the file of that name in any folder. */
export function isNamesake(path: string): boolean {
  return path.includes(FOLDER);
}

export function isPattern(path: string): boolean {
  return path.includes("<");
}

function commonParts(paths: string[][]): string[] {
  const [first = []] = paths;
  const differsAt = first.findIndex((part, index) => paths.some((other) => other[index] !== part));
  return first.slice(0, differsAt < 0 ? undefined : differsAt);
}

function namesakeOf(name: string, paths: string[]): string {
  const folders = paths.map((path) => path.split("/").slice(0, -1));
  const start = commonParts(folders);
  const end = commonParts(folders.map((own) => own.slice(start.length + 1).reverse())).reverse();
  return [...start, FOLDER, ...end, name].join("/");
}

/**
 * A file that a script or the person changed shows only where it is staged. One that no agent ever edits is generated,
 * unless it is a page among others that they do.
 */
export function editsAmong(actions: Action[]): Action[] {
  const edits = actions.filter(isEdit);
  const [known, edited] = [
    new Set(edits.map(({ key }) => key)),
    new Set(edits.map((one) => `${one.session} ${one.key}`)),
  ];
  const pageFolders = new Set(edits.flatMap(({ step }) => (isProse(step.text) ? posix.dirname(step.text) : [])));
  const staged = actions.flatMap((action) => {
    const { command, key, session, step } = action;
    const paths = key === "git add" && command && passed(action) ? wordsWith(command, "operand") : [];
    return paths.flatMap((path): Action[] => {
      const text = posix.join(step.folder ?? "", path);
      const own = fileKey(text) ?? "";
      const isUnseen =
        (known.has(own) || (isProse(text) && pageFolders.has(posix.dirname(text)))) && !edited.has(`${session} ${own}`);
      return isUnseen && !isDisposable(text)
        ? [{ ...action, key: own, command: undefined, step: { kind: "edit", text, outcome: "unknown" } }]
        : [];
    });
  });
  return [...edits, ...staged];
}

/** The keys of each edited file, by its own. */
export function keysOfFiles(edits: Action[]): Map<string, string[]> {
  const paths = unique(edits.map(({ key }) => pathOfKey(key)));
  const inFolders = paths.filter((path) => path.includes("/") && !isSource(path) && !isNewFilePattern(path));
  const keys = new Map(paths.map((path) => [`file:${path}`, [`file:${path}`]]));
  for (const [name, same] of groupBy(inFolders, (path) => posix.basename(path))) {
    const namesake = same.length > 1 ? [`file:${namesakeOf(name, same)}`] : [];
    for (const path of same) {
      const page = isProse(path) ? [`file:${posix.dirname(path)}/${PAGE}${posix.extname(path)}`] : [];
      keys.get(`file:${path}`)?.push(...page, ...namesake);
    }
  }
  return keys;
}
