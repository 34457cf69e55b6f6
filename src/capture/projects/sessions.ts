// What tells one repository's sessions from another's. It is gathered only for folders that have had several remotes.
import { type Episode, ledgerSteps } from "../../../vault-schema/episode.ts";
import { filesTouched } from "../../../vault-schema/ledger-entry.ts";
import { groupBy, unique } from "../../../vault-schema/tally.ts";
import { type FolderFacts, factsOf, mergeFacts } from "./facts.ts";

/** What follows a program's name in any project of its kind. */
const COMMON_WORD =
  /^(?:-.*|[./]+|run|exec|compose|up|down|tests?|pytest|vitest|jest|build|lint|check|typecheck|tsc|eslint|prettier|ruff|mypy|clippy|vet|fmt|format|install|ci|sync|start|dev|clean|all)$/;
const TALKS_TO_REMOTE = /^git (?:push|pull|fetch)\b/;
const RENAMES_REMOTE = /^(?:git remote (?:set-url|rename)|gh repo (?:rename|fork))\b/;

/** One session's work in one folder. */
export interface SessionFacts extends FolderFacts {
  session: string;
  /** The remotes that the transcript itself shows. */
  shown: string[];
  /** That of the checkout which lay in the folder at the scan. It may have been mounted there after the session. */
  found?: string | undefined;
  renamesRemote: boolean;
  /** Its commands and files, and those of them that not every project has. */
  work: string[];
  particular: string[];
}

/** An entry lists what git printed, then the checkout's remote, and then the one from Codex's header. */
function sourcesOf({ remotes, repository, host }: Episode, hasTalked: boolean): { shown: string[]; found: string[] } {
  if (repository === undefined) return { shown: remotes, found: [] };
  const ordered = host === "codex" && !hasTalked ? remotes.toReversed() : remotes;
  return { shown: ordered.slice(0, -1), found: ordered.slice(-1) };
}

function sessionOf(episodes: Episode[]): SessionFacts {
  const [facts] = mergeFacts(episodes.map(factsOf)) as [FolderFacts];
  const steps = episodes.flatMap(ledgerSteps).filter(({ kind }) => kind === "shell");
  const passed = steps.filter(({ outcome, folder }) => outcome === "ok" && !folder).map(({ text }) => text);
  const hasTalked = passed.some((text) => TALKS_TO_REMOTE.test(text));
  const sources = episodes.map((episode) => sourcesOf(episode, hasTalked));
  const [shown, found] = [unique(sources.flatMap((one) => one.shown)), sources.flatMap((one) => one.found).slice(-1)];
  const commands = unique(steps.map(({ text }) => text).filter((text) => !/^(?:git|gh) /.test(text)));
  const isParticular = (command: string): boolean =>
    command.split(" ").some((word, index) => (index === 0 ? word.includes("/") : !COMMON_WORD.test(word)));
  return {
    ...facts,
    session: episodes[0]?.session ?? "",
    // An address that was printed and is the checkout's own is listed only once.
    shown: shown.length === 0 && hasTalked ? found : shown,
    found: found[0],
    renamesRemote: passed.some((text) => RENAMES_REMOTE.test(text)),
    work: unique([...commands, ...episodes.flatMap(filesTouched)]),
    particular: [...commands.filter(isParticular), ...facts.files],
  };
}

export function sessionKey({ folder, session }: Pick<Episode, "folder" | "session">): string {
  return `${folder}\n${session}`;
}

export function sessionsOf(episodes: Episode[]): SessionFacts[] {
  return [...groupBy(episodes, sessionKey).values()].map(sessionOf);
}
