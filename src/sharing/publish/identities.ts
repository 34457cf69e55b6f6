// What would tell a stranger whose work a skill comes from: the names of projects, their owners and clients, and paths.

import type { Episode } from "../../../vault-schema/episode.ts";
import { isUnspaced, slugify } from "../../../vault-schema/names.ts";
import { unique } from "../../../vault-schema/tally.ts";
import { isAddress } from "../../capture/projects/remote.ts";
import { isWellKnown } from "../../steps/index.ts";
import { names } from "../../text/word-list.ts";

/** A project of such a name could be anyone's, and hiding the word would spoil every other step. */
const GENERIC = names(`api app apps backend bin blog build cli client clients code config core data demo dev doc docs
  dotfiles frontend github gitlab home infra lib main mobile notes package packages project projects repo repos scripts
  sdk server service site skill skills src temp test tests tmp tools ui web website work workspace www`);
/** A shorter name lies inside other words by chance. */
const SHORTEST_TELLING = 5;

const PATH_START = String.raw`(?:(?<![\w.~/\\<>)}-])|(?<=file://|\s-[A-Za-z]|:-))`;
const PRIVATE_ROOT = String.raw`(?:~|\$HOME|\$\{HOME\}|"\$HOME"'?|%USERPROFILE%|[A-Za-z]:(?=\\|/(?!/))|\\\\[\w.-]+|/(?:srv|mnt|media|Volumes|data|opt(?!/homebrew)|var/www|work|workspaces?|projects|clients|customers))`;
const PART = String.raw`[^\s"'\x60<>|;&()[\],/\\]`;
/** A space belongs to a path if it is escaped, or if a folder's name goes on after it with a capital. */
const PATH_REST = String.raw`(?:[/\\]+(?:${PART}|\\ |<[\w:-]+>| (?=(?:\p{Lu}${PART}* )*\p{Lu}${PART}*[/\\]))*)+(?<![.:])`;
/** In quotes or alone in a code span, a path lasts until they end. */
const QUOTED_REST = String.raw`(?<=(?<quote>["'\x60])${PRIVATE_ROOT})[/\\](?:(?! -| [/~.]|\k<quote>).)*(?=\k<quote>)`;
const PRIVATE_PATH = new RegExp(`${PATH_START}(?<root>${PRIVATE_ROOT})(?<rest>${QUOTED_REST}|${PATH_REST})`, "gu");
const CLIENT_FOLDER =
  /(?<=(?:^|[\s"'`/\\])(?:[Cc]lients?|[Cc]ustomers?)[/\\])[\p{L}\p{N}][\p{L}\p{N}_.-]*(?: \p{Lu}\p{L}*)*/gu;
const WEB_ADDRESS = /\b(?:https?|ssh|git):\/\/[^\s"'`)\]]*[^\s"'`)\].,;]/g;

export interface Identities {
  /** The text with a placeholder for each name and private path. */
  hide: (text: string) => string;
  /** For the name of a skill or a file, which takes no placeholder. */
  hideInName: (name: string) => string;
  /** Why a text that went through `hide` may still tell whose it is. */
  doubtsAbout: (text: string) => string[];
}

export type WorkedIn = Pick<Episode, "folder" | "remotes">;

/** `Acme Shop`, `acme_shop` and `AcmeShop` are one name. */
function spellingsOf(name: string): string {
  const parts = name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").match(/[\p{L}\p{N}]+/gu) ?? [];
  return parts.join(String.raw`(?:\\?[-_. ]|%20)?`);
}

/** A capital begins a new word, as in `ShopWeb`. So does any letter of a script that sets no spaces. */
function isWholeWord(text: string, start: number, end: number): boolean {
  const isJoined = (at: number): boolean =>
    /^(?:\p{Lu}\p{Lu}(?!\p{Ll})|[\p{Lu}\p{Ll}]\p{Ll})/u.test(text.slice(at - 1, at + 2));
  return !(start > 0 && isJoined(start)) && !isJoined(end);
}

/** A tool's settings lie in the same place for everyone, and what is below them may be anything. */
function withoutPrivatePaths(text: string): string {
  return text.replace(PRIVATE_PATH, (path, ...more) => {
    const { root, rest }: { root: string; rest: string } = more.at(-1);
    const [, settings, below] = /^(\/\.\w[\w.-]*)(.*)/.exec(rest) ?? [];
    if (settings) return below && below !== "/" ? `${root}${settings}/<path>` : path;
    return /^[/\\]*$/.test(rest) || /^[A-Za-z]:\\[nt]$/.test(path) ? path : `${root.endsWith("'") ? "'" : ""}<path>`;
  });
}

function clientsIn(text: string): string[] {
  return [...text.matchAll(PRIVATE_PATH)]
    .flatMap(([path]) => path.match(CLIENT_FOLDER) ?? [])
    .map((name) => name.replace(/\.\w+$/, ""));
}

/** `texts` are those that will be published. A client that a path in one of them names is hidden in all. */
export function identitiesOf(projects: string[], places: WorkedIn[], texts: string[]): Identities {
  const remotes = unique(places.flatMap(({ remotes }) => remotes))
    .filter(isAddress)
    .map((remote) => remote.split("/").slice(1));
  const folders = unique(places.map(({ folder }) => folder));
  const known: [placeholder: string, names: string[]][] = [
    [
      "project",
      [...projects, ...projects.map((name) => slugify(name)), ...remotes.flatMap((parts) => parts.slice(-1))],
    ],
    ["owner", remotes.flatMap((parts) => parts.slice(0, -1))],
    ["client", [...folders, ...texts].flatMap(clientsIn)],
  ];
  const hidden = known
    .flatMap(([placeholder, all]) => unique(all).map((name) => ({ placeholder, name })))
    .filter(({ name }) => spellingsOf(name).length > 1 && !GENERIC.has(name.toLowerCase()) && !isWellKnown(name))
    .sort((a, b) => b.name.length - a.name.length)
    .map((one) => ({ ...one, pattern: new RegExp(spellingsOf(one.name), "giu") }));

  function withoutNames(text: string, standIn: (placeholder: string) => string): string {
    return hidden.reduce(
      (result, { placeholder, pattern }) =>
        result.replace(pattern, (name, at) =>
          isUnspaced(name) || isWholeWord(result, at, at + name.length) ? standIn(placeholder) : name,
        ),
      text,
    );
  }
  function withoutAddress(address: string): string {
    return withoutNames(address, () => "") === address ? address : "<redacted:url>";
  }
  return {
    hide: (text) => withoutNames(withoutPrivatePaths(text.replace(WEB_ADDRESS, withoutAddress)), (word) => `<${word}>`),
    hideInName: (name) => withoutNames(name, (word) => word),
    doubtsAbout(text: string): string[] {
      const words = hidden
        .filter(({ name }) => name.length >= SHORTEST_TELLING)
        .flatMap(({ pattern }) =>
          text.search(pattern) < 0 ? [] : (text.match(new RegExp(`\\p{L}{0,30}${pattern.source}\\p{L}*`, "iu")) ?? []),
        );
      const clients = text.match(new RegExp(`${CLIENT_FOLDER.source}(?=[/\\\\])`, "gu")) ?? [];
      return [
        ...unique(words).map((word) => `the word "${word}" holds the name of a project, an owner or a client`),
        ...unique(clients).map((name) => `the folder "${name}" may be named after a client`),
      ];
    },
  };
}
