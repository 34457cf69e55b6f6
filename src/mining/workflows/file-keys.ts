// The keys under which an edit is counted: its own file, and each pattern of files that it is one of.
import { posix } from "node:path";
import { groupBy, unique } from "../../../vault-schema/tally.ts";
import { wordsWith } from "../../steps/command.ts";
import { fileKey, isNewFilePattern, isProse, isSource, pathOfKey } from "../../steps/files.ts";
import { isDisposable } from "../../steps/risk/paths.ts";
import { type Action, isEdit, passed } from "../timeline.ts";

const IN_TESTS = /(?:^|\/)_*(?:tests?|specs?|e2e)_*\//i;
const [PAGE, MIRRORED, FOLDER, ADDED] = ["<page>", "<file>", "<folder>", "<new-file>"];

/** `docs/<page>.md` is any page of a folder. */
export function isPage(path: string): boolean {
  return path.includes(PAGE);
}

/** `a/<file>` is any file that one other folder has too. */
export function isMirror(path: string): boolean {
  return path.endsWith(MIRRORED);
}

/** `plugins/<folder>/plugin.json` is the file of that name in any folder. */
export function isNamesake(path: string): boolean {
  return path.includes(FOLDER);
}

/** `jobs/<new-file>.yml` is any file that a folder gains. */
export function isAdded(path: string): boolean {
  return path.includes(ADDED) || isNewFilePattern(path);
}

export function isPattern(path: string): boolean {
  return path.includes("<");
}

/** `a/x/y.ts` has `/x/y.ts` and `/y.ts`. */
function endingsOf(path: string): string[] {
  return IN_TESTS.test(path) ? [] : [...path.matchAll(/\//g)].map(({ index }) => path.slice(index));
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

/** `edits` are oldest first. */
export function keysOfEdits(edits: Action[]): (edit: Action) => string[] {
  const byFile = groupBy(edits, ({ key }) => pathOfKey(key));
  const paths = [...byFile.keys()];
  const endings = groupBy(paths.flatMap(endingsOf), String);
  const named = groupBy(
    paths.filter((path) => path.includes("/") && !isSource(path) && !isNewFilePattern(path)),
    (path) => posix.basename(path),
  );
  const namesakes = new Map([...named].map(([name, same]) => [name, same.length > 1 && namesakeOf(name, same)]));
  const anyName = (path: string, blank: string): string => path.replace(/(?<=\/)[^/]+(?=\.\w+$)/, blank);
  const patterns = new Map(
    paths.map((path) => {
      const page = isProse(path) && !isNewFilePattern(path) && anyName(path, PAGE);
      // `a/x/y.ts` and `b/x/y.ts` are one file under `a/` and under `b/`, unless a third folder has it too.
      const shared = endingsOf(path).find((ending) => endings.get(ending)?.length === 2);
      const mirror = shared && `${path.slice(0, -shared.length)}/${MIRRORED}`;
      return [path, [path, page, mirror, path.includes("/") && namesakes.get(posix.basename(path))]];
    }),
  );
  return (edit) => {
    const path = pathOfKey(edit.key);
    const isNew = edit.step.kind === "write" && byFile.get(path)?.[0] === edit && !IN_TESTS.test(path);
    const all = [...(patterns.get(path) ?? []), isNew && !isNewFilePattern(path) && anyName(path, ADDED)];
    return unique(all.flatMap((one) => (one ? `file:${one}` : [])));
  };
}
