// Files that change together: two manifests, every locale, a setting and its page, a folder and its mirror. They may
// be edited far apart, so they are counted by task and by session, and not by their distance.
import { posix } from "node:path";
import { addTo, commonest, countSessions, groupBy, unique } from "../../../vault-schema/tally.ts";
import { isNewFilePattern, isProse, isSource, pathOfKey } from "../../steps/files.ts";
import { type Candidate, MIN_RECURRENCE, MOST_STEPS, type Run } from "../discover/candidate.ts";
import { type Action, isEdit } from "../timeline.ts";

/** The share of a file's changes that the other must have too. Pages are also changed for reasons of their own. */
const TOGETHER = { file: 0.7, page: 0.4 };
/** Files that more of the sessions change than this meet in a session by chance. */
const EVERYDAY = 0.5;
/** A change of more files than this is a sweep, which joins anything with anything. */
const MOST_FILES = 60;
const IN_LANGUAGE_FOLDER = /(?:^|\/)[a-z]{2}(?:[-_][A-Za-z]{2,4})?\/[^/]+$/;
/** After a hyphen, two letters are as often a word, as in `sign-up.md`. Then only the commonest languages count. */
const LANGUAGE_ENDING = /(?:\.[a-z]{2}|[_-](?:zh|cn|tw|ja|jp|ko|kr|en|es|fr|de|pt|ru))(?:[_-][a-z]{2,4})?(?=\.\w+$)/i;
const IN_TESTS = /(?:^|\/)_*(?:tests?|specs?|e2e)_*\//i;
const [PAGE, MIRRORED] = ["<page>", "<file>"];

/** The edits of one task or session, by their keys. */
type Change = Map<string, Action>;

/** A document's translation adds its language to the name: `README.zh.md`, `README_ja.md`. */
function nameOfCopies(path: string): string {
  return posix.basename(path).replace(isProse(path) ? LANGUAGE_ENDING : /$^/, "");
}

/** Every module has its `index.ts`, so source files are copies only if each is for a language. */
export function areCopies(paths: string[]): boolean {
  const mayBeCopy = (path: string): boolean => IN_LANGUAGE_FOLDER.test(path) || !(isSource(path) || isMirror(path));
  return unique(paths.map(nameOfCopies)).length === 1 && paths.every(mayBeCopy);
}

export function isPage(path: string): boolean {
  return path.includes(PAGE);
}

function isMirror(path: string): boolean {
  return path.endsWith(MIRRORED);
}

/** `a/x/y.ts` has `/x/y.ts` and `/y.ts`. */
function endingsOf(path: string): string[] {
  return IN_TESTS.test(path) ? [] : [...path.matchAll(/\//g)].map(({ index }) => path.slice(index));
}

/** By a file's key, the keys that it stands for: its own, and those of the pages or the mirror that it is one of. */
function keysOfFiles(edits: Action[]): Map<string, string[]> {
  const paths = unique(edits.map(({ key }) => pathOfKey(key)));
  const endings = groupBy(paths.flatMap(endingsOf), String);
  const keys = paths.map((path): [string, string[]] => {
    const page = isProse(path) && !isNewFilePattern(path) && path.replace(/(?<=\/)[^/]+(?=\.\w+$)/, PAGE);
    // `a/x/y.ts` and `b/x/y.ts` are one file under `a/` and under `b/`, unless a third folder has it too.
    const shared = endingsOf(path).find((ending) => endings.get(ending)?.length === 2);
    const mirror = shared && `${path.slice(0, -shared.length)}/${MIRRORED}`;
    return [`file:${path}`, unique([path, page || path, mirror || path]).map((one) => `file:${one}`)];
  });
  return new Map(keys);
}

/**
 * Code and notes that are being worked on change together for a while. A routine's files are copies of one file, or
 * one of them holds settings or data.
 */
function mayGoWith(own: string, other: string): boolean {
  const paths = [own, other];
  if (paths.some(isMirror)) return paths.every(isMirror);
  if (isPage(own) || isPage(other)) return isPage(other) && !isProse(own) && !isSource(own);
  return areCopies(paths) || paths.some(isNewFilePattern) || !(paths.every(isSource) || paths.some(isProse));
}

function candidatesAmong(changes: Change[], mostUses: number): Candidate[] {
  const uses = new Map<string, Change[]>();
  for (const change of changes) for (const key of change.keys()) addTo(uses, key, change);
  const editsOf = (key: string, some: Change[]): Action[] => some.flatMap((change) => change.get(key) ?? []);
  const recurring = [...uses].filter(([key, own]) => {
    const edits = editsOf(key, own);
    // One file that keeps being changed is that file, and no pattern.
    const usual = commonest(edits, ({ step }) => step.text);
    const varies = !(isPage(key) || isMirror(key)) || usual.length < TOGETHER.file * edits.length;
    return own.length <= mostUses && varies && countSessions(edits) >= MIN_RECURRENCE;
  });
  const totals = new Map(recurring.map(([key, own]) => [key, own.length]));
  return recurring.flatMap(([key, own]): Candidate[] => {
    const goesWith = (other: string): boolean => {
      if (other === key || !totals.has(other) || !mayGoWith(pathOfKey(key), pathOfKey(other))) return false;
      const both = editsOf(other, own);
      const theirs = (isPage(other) ? TOGETHER.page : TOGETHER.file) * (totals.get(other) ?? 0);
      const paths = [key, other].map(pathOfKey);
      const least = MIN_RECURRENCE + (paths.some(isSource) && !areCopies(paths) ? 1 : 0);
      return both.length >= Math.max(TOGETHER.file * own.length, theirs) && countSessions(both) >= least;
    };
    const core = [key, ...unique(own.flatMap((change) => [...change.keys()])).filter(goesWith)];
    const runs = own.flatMap((change): Run[] => {
      const [anchor, taken] = [change.get(key) as Action, new Map([...change].filter(([one]) => core.includes(one)))];
      return taken.size > 1 ? [{ anchor, session: anchor.session, taken }] : [];
    });
    return core.length > 1 && core.length <= MOST_STEPS.core ? [{ core, optional: [], runs }] : [];
  });
}

/** `taken` are the keys that are steps of other workflows already. No file is in two sets. */
export function filesTogether(actions: Action[], taken: string[]): Candidate[] {
  const edits = actions.filter(isEdit);
  const keys = keysOfFiles(edits);
  const changeOf = (own: Action[]): Change =>
    new Map(own.toReversed().flatMap((edit) => (keys.get(edit.key) ?? []).map((key) => [key, { ...edit, key }])));
  const changesBy = (unit: (edit: Action) => unknown): Change[] =>
    [...groupBy(edits, unit).values()].map(changeOf).filter(({ size }) => size <= MOST_FILES);
  const sessions = changesBy(({ session }) => session);
  const found = [
    ...candidatesAmong(
      changesBy(({ opening }) => opening),
      Infinity,
    ),
    ...candidatesAmong(sessions, EVERYDAY * sessions.length),
  ];
  const used = new Set(taken);
  return found
    .sort((a, b) => b.core.length - a.core.length || countSessions(b.runs) - countSessions(a.runs))
    .filter(({ core }) => {
      const isNew = !core.some((key) => used.has(key));
      if (isNew) for (const key of core) used.add(key);
      return isNew;
    });
}
