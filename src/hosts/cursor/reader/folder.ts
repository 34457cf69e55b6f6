// A transcript does not name its workspace. Cursor files it under the workspace's path, with hyphens for all punctuation.
import { homedir } from "node:os";
import { join, parse } from "node:path";
import { commonest, share } from "../../../../vault-schema/tally.ts";
import { entriesAt } from "../../disk.ts";
import { type Tool, UNKNOWN_FOLDER } from "../../events.ts";

const FILED_UNDER = /[\\/]([^\\/]+)[\\/]agent-transcripts[\\/]/;
/** The agent reads its terminals and its long outputs from there. */
const MENTIONED = /\.cursor(?:\/|\\\\)projects(?:\/|\\\\)([\w-]+)/;
/** As it stands in JSON text. It may run on into a command, since a folder's name may hold spaces. */
const PATH = /(?:(?<![\w.:/~])\/|\b[a-z]:(?:\\\\|\/))(?:[^"\\\n]|\\\\){2,260}/gi;
const PATH_END = /(?=[\\/\s:,;'`)])|$/g;
/** A project is named after its folder, and the account's name is no part of that. */
const SLUG_OF_HOME = /^(?:[a-z]-)?(?:users|home)-[^-]+/;
const IN_OTHER_SCRIPT = /[\\/]\P{ASCII}+$/u;
const ABSOLUTE = /^(?:\/|[a-z]:)/i;
const NO_PROJECT = /^\/(?:private\/)?tmp\b|[\\/]\.cursor\b/;

function slugOf(path: string): string {
  return path
    .replace(/[^a-z\d]+/gi, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase();
}

/** A name in another script leaves nothing in the slug, so a folder and such a folder inside it may both fit. */
function spelledOut(slug: string, paths: string[]): string | undefined {
  const fitting = paths
    .filter((path) => slugOf(path).startsWith(slug))
    .map((path) => [...path.matchAll(PATH_END)].map(({ index }) => path.slice(0, index)))
    .map((starts) => starts.filter((start) => slugOf(start) === slug))
    .filter((starts) => starts.length > 0);
  const holdsMost = (folder: string): boolean => share(fitting, (starts) => starts.includes(folder)) > 0.5;
  return fitting.flat().findLast((folder) => IN_OTHER_SCRIPT.test(folder) && holdsMost(folder)) ?? fitting[0]?.[0];
}

function onDisk(slug: string, folder: string): string | undefined {
  const isAmbiguous = (): boolean => entriesAt(folder).some((entry) => !entry.isFile() && slugOf(entry.name) === "");
  if (slugOf(folder) === slug) return isAmbiguous() ? undefined : folder;
  for (const entry of entriesAt(folder)) {
    const path = join(folder, entry.name);
    const leadsThere = slugOf(entry.name) !== "" && !entry.isFile() && `${slug}-`.startsWith(`${slugOf(path)}-`);
    const found = leadsThere && onDisk(slug, path);
    if (found) return found;
  }
  return undefined;
}

/** The deepest folder that holds all of them, unless that is a home folder or above. */
function sharedFolder(files: string[]): string | undefined {
  const [first = [], ...others] = files.map((path) => path.split(/[\\/]/).slice(0, -1));
  const differs = first.findIndex((name, depth) => others.some((other) => other[depth] !== name));
  const shared = differs < 0 ? first : first.slice(0, differs);
  return shared.length > (/^(?:home|Users)$/.test(shared[1] ?? "") ? 3 : 1) ? shared.join("/") : undefined;
}

/** The folder that its commands name most often, or else the one that holds the files that it changed. */
function workedIn(tools: Tool[]): string | undefined {
  const isTelling = (path = ""): boolean => ABSOLUTE.test(path) && !NO_PROJECT.test(path);
  const named = tools.flatMap((tool) => (tool.kind === "shell" && tool.cwd) || []).filter(isTelling);
  const files = tools.flatMap((tool) => ("paths" in tool ? tool.paths : [])).filter(isTelling);
  return commonest(named, (folder) => folder)[0] ?? sharedFolder(files);
}

export function workspaceOf(path: string, text: string, tools: Tool[]): string {
  const slug = (FILED_UNDER.exec(path) ?? MENTIONED.exec(text))?.[1]?.toLowerCase();
  if (slug === undefined) return workedIn(tools) ?? `${UNKNOWN_FOLDER}cursor`;
  const paths = [...new Set(text.match(PATH))].map((quoted) => quoted.replaceAll("\\\\", "\\"));
  // With no evidence at all, the slug still keeps one workspace's sessions together and apart from others.
  const unknown = UNKNOWN_FOLDER + slug.replace(SLUG_OF_HOME, "home");
  return spelledOut(slug, paths) ?? onDisk(slug, parse(homedir()).root) ?? workedIn(tools) ?? unknown;
}
