// The histories, in the home folder, of agents for which there is no reader. Only names are looked at, and no file is opened.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { entriesAt, namesAt } from "../hosts/disk.ts";
import { isWithin } from "../vault/is-within.ts";
import { addSkipped, type Skipped, skippedOne } from "./skipped.ts";

/** Most agents keep such a folder in their own. With each name goes what its files must be for it to count. */
const USUAL_FOLDERS: [folder: RegExp, file: RegExp][] = [
  [/^(?:conversations|threads|chats|transcripts)$/, /\.(?:jsonl?|pb|db)$/],
  [/^(?:sessions|projects)$/, /\.jsonl$/],
];

/** Those that keep their history otherwise. */
const OTHER_PLACES = [
  ".aider.chat.history.md",
  ".augment/sessions",
  ".cline/data",
  ".codeium/windsurf/cascade",
  ".continue/sessions",
  ".gemini/antigravity/conversations",
  ".local/share/goose/sessions",
  ".vibe/logs/session",
];

/** Enough to find one transcript among folders for years, months and days. */
const SEARCH = { depth: 4, entries: 8 };

function holds(folder: string, file: RegExp, depth: number): boolean {
  const entries = entriesAt(folder);
  if (entries.some((entry) => entry.isFile() && file.test(entry.name))) return true;
  const folders = depth > 1 ? entries.filter((entry) => entry.isDirectory()).slice(0, SEARCH.entries) : [];
  return folders.some(({ name }) => holds(join(folder, name), file, depth - 1));
}

function hasHistory(folder: string): boolean {
  return namesAt(folder).some((name) =>
    USUAL_FOLDERS.some(([usual, file]) => usual.test(name) && holds(join(folder, name), file, SEARCH.depth)),
  );
}

/** `read` are the folders of the histories that are read. */
export function unreadHistories(read: string[]): Skipped {
  const home = homedir();
  const inData = [".config", ".local/share"].flatMap((data) =>
    namesAt(join(home, data)).map((name) => `${data}/${name}`),
  );
  // macOS asks the person before it lets a program list the Trash.
  const owners = [...namesAt(home).filter((name) => name.startsWith(".") && name !== ".Trash"), ...inData];
  const usual = owners.filter(
    (owner) => !read.some((folder) => isWithin(folder, join(home, owner))) && hasHistory(join(home, owner)),
  );
  const others = OTHER_PLACES.filter(
    (place) => existsSync(join(home, place)) && !usual.some((owner) => place.startsWith(`${owner}/`)),
  );
  return [...usual, ...others].map((place) => skippedOne("unknownHosts", `~/${place}`)).reduce(addSkipped, {});
}
