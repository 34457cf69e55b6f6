// Files that change together: two manifests, every locale, a setting and its page. They may be edited
// far apart, so they are counted by task and by session, and not by their distance.
import { posix } from "node:path";
import { addTo, commonest, countSessions, groupBy, unique } from "../../../vault-schema/tally.ts";
import { isNewFilePattern, isProse, isSource, pathOfKey } from "../../steps/files.ts";
import { type Candidate, MIN_RECURRENCE, MOST_STEPS, type Run } from "../discover/candidate.ts";
import { type Action, isEdit } from "../timeline.ts";
import { editsAmong, isNamesake, isPage, isPattern, keysOfFiles } from "./file-keys.ts";

/**
 * The share of a file's changes that the other must have too. What goes with a pattern of files is also changed for
 * reasons of its own.
 */
const TOGETHER = { file: 0.7, pattern: 0.4 };
/** Files that more of the sessions change than this meet in a session by chance. */
const EVERYDAY = 0.5;
/** A change of more files than this is a sweep, which joins anything with anything. */
const MOST_FILES = 60;
const IN_LANGUAGE_FOLDER = /(?:^|\/)[a-z]{2}(?:[-_][A-Za-z]{2,4})?\/[^/]+$/;
/** After a hyphen, two letters are as often a word, as in `sign-up.md`. Then only the commonest languages count. */
const LANGUAGE_ENDING = /(?:\.[a-z]{2}|[_-](?:zh|cn|tw|ja|jp|ko|kr|en|es|fr|de|pt|ru))(?:[_-][a-z]{2,4})?(?=\.\w+$)/i;
/** Version numbers that were changed together in so many sessions did not meet by chance. */
const VERSIONS_TOGETHER = 2;

/** The edits of one task or session, by their keys. */
type Change = Map<string, Action>;

/** A document's translation adds its language to the name: `README.zh.md`, `README_ja.md`. */
function nameOfCopies(path: string): string {
  return posix.basename(path).replace(isProse(path) ? LANGUAGE_ENDING : /$^/, "");
}

/** Every module has its `index.ts`, so source files are copies only if each is for a language. */
export function areCopies(paths: string[]): boolean {
  const mayBeCopy = (path: string): boolean => IN_LANGUAGE_FOLDER.test(path) || !isSource(path);
  return unique(paths.map(nameOfCopies)).length === 1 && paths.every(mayBeCopy);
}

/**
 * Code and notes that are being worked on change together for a while. A routine's files are copies of one file, or
 * one of them holds settings or data.
 */
function mayGoWith(own: string, other: string): boolean {
  const paths = [own, other];
  if (isPage(own) || isPage(other)) return isPage(other) && !isProse(own) && !isSource(own);
  if (paths.some(isNewFilePattern)) return !paths.some(isNamesake);
  if (isNamesake(other)) return isNamesake(own) && posix.dirname(own) === posix.dirname(other);
  return areCopies(paths) || !(paths.every(isSource) || paths.some(isProse));
}

interface Search {
  mostUses?: number;
  /** The changes hold only edits of version numbers, which tie any two files. */
  isVersions?: boolean;
}

function candidatesAmong(changes: Change[], { mostUses = Infinity, isVersions }: Search): Candidate[] {
  const fewest = isVersions ? VERSIONS_TOGETHER : MIN_RECURRENCE;
  const uses = new Map<string, Change[]>();
  for (const change of changes) for (const key of change.keys()) addTo(uses, key, change);
  const editsOf = (key: string, some: Change[]): Action[] => some.flatMap((change) => change.get(key) ?? []);
  const recurring = [...uses].filter(([key, own]) => {
    const edits = editsOf(key, own);
    // One file that keeps being changed is that file, and no pattern.
    const usual = commonest(edits, ({ step }) => step.text);
    const varies = !isPattern(key) || usual.length < (isNamesake(key) ? 1 : TOGETHER.file) * edits.length;
    return own.length <= mostUses && varies && countSessions(edits) >= fewest;
  });
  const totals = new Map(recurring.map(([key, own]) => [key, own.length]));
  return recurring.flatMap(([key, own]): Candidate[] => {
    const goesWith = (other: string): boolean => {
      const paths = [pathOfKey(key), pathOfKey(other)] as const;
      if (other === key || !totals.has(other)) return false;
      if (paths.some(isNamesake) && posix.basename(key) === posix.basename(other)) return false;
      if (isVersions ? paths.some(isPage) : !mayGoWith(...paths)) return false;
      const both = editsOf(other, own);
      const isLoose = isVersions || isPage(other) || isNamesake(key);
      const theirs = (isLoose ? TOGETHER.pattern : TOGETHER.file) * (totals.get(other) ?? 0);
      const mayBeChance = !isVersions && (paths.some(isSource) || isNamesake(other)) && !areCopies([...paths]);
      const least = fewest + (mayBeChance ? 1 : 0);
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
  const edits = editsAmong(actions);
  const keys = keysOfFiles(edits);
  const changeOf = (own: Action[]): Change =>
    new Map(own.toReversed().flatMap((edit) => (keys.get(edit.key) ?? []).map((key) => [key, { ...edit, key }])));
  const changesBy = (some: Action[], unit: (edit: Action) => unknown): Change[] =>
    [...groupBy(some, unit).values()].map(changeOf).filter(({ size }) => size <= MOST_FILES);
  const sessions = changesBy(edits, ({ session }) => session);
  const ofVersions = edits.filter(({ step }) => step.version);
  const found = [
    ...candidatesAmong(
      changesBy(ofVersions, ({ session }) => session),
      { isVersions: true },
    ),
    ...candidatesAmong(
      changesBy(actions.filter(isEdit), ({ opening }) => opening),
      {},
    ),
    ...candidatesAmong(sessions, { mostUses: EVERYDAY * sessions.length }),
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
