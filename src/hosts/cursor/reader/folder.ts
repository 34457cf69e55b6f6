// A transcript does not name its workspace. Cursor files it under the workspace's path, with hyphens for all punctuation.
import { homedir } from "node:os";
import { join, parse } from "node:path";
import { entriesAt } from "../../disk.ts";

const FILED_UNDER = /[\\/]([^\\/]+)[\\/]agent-transcripts[\\/]/;
/** The agent reads its terminals and its long outputs from there. */
const MENTIONED = /\.cursor(?:\/|\\\\)projects(?:\/|\\\\)([\w-]+)/;
/** As it stands in JSON text. It may run on into a command, since a folder's name may hold spaces. */
const PATH = /(?:(?<![\w.:/~])\/|\b[a-z]:(?:\\\\|\/))(?:[^"\\\n]|\\\\){2,260}/gi;
const PATH_END = /(?=[\\/\s:,;'`)])|$/g;

function slugOf(path: string): string {
  return path
    .replace(/[^a-z\d]+/gi, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase();
}

function spelledOut(slug: string, paths: string[]): string | undefined {
  for (const path of paths.filter((one) => slugOf(one).startsWith(slug))) {
    const ends = [...path.matchAll(PATH_END)].map(({ index }) => path.slice(0, index));
    const found = ends.find((start) => slugOf(start) === slug);
    if (found) return found;
  }
  return undefined;
}

function onDisk(slug: string, folder: string): string | undefined {
  if (slugOf(folder) === slug) return folder;
  for (const entry of entriesAt(folder)) {
    const path = join(folder, entry.name);
    const leadsThere = slugOf(entry.name) !== "" && !entry.isFile() && `${slug}-`.startsWith(`${slugOf(path)}-`);
    const found = leadsThere && onDisk(slug, path);
    if (found) return found;
  }
  return undefined;
}

/** The deepest folder that holds all of them, unless that is a home folder or above. */
function sharedFolder(folders: string[]): string | undefined {
  const [first = [], ...others] = folders.map((path) => path.split(/[\\/]/));
  const differs = first.findIndex((name, depth) => others.some((other) => other[depth] !== name));
  const shared = differs < 0 ? first : first.slice(0, differs);
  return shared.length > (/^(?:home|Users)$/.test(shared[1] ?? "") ? 3 : 1) ? shared.join("/") : undefined;
}

/** `worked` are the folders in which it ran commands and changed files. */
export function workspaceOf(path: string, text: string, worked: string[]): string | undefined {
  const slug = (FILED_UNDER.exec(path) ?? MENTIONED.exec(text))?.[1]?.toLowerCase();
  if (slug === undefined) return sharedFolder(worked);
  const paths = [...new Set(text.match(PATH))].map((quoted) => quoted.replaceAll("\\\\", "\\"));
  // With no evidence at all, the slug still keeps one workspace's sessions together and apart from others.
  return spelledOut(slug, paths) ?? onDisk(slug, parse(homedir()).root) ?? sharedFolder(worked) ?? `/unknown/${slug}`;
}
