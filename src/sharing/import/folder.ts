import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UserError } from "../../../vault-schema/user-error.ts";
import { ifPresent } from "../../vault/files.ts";
import { isWithin } from "../../vault/is-within.ts";
import { packFile } from "../skill-package.ts";
import { type Found, type FoundFiles, isLitter, leftOutAt, refuseOversized } from "./found.ts";

/** A link to a file of the same skill is taken as that file. Any other could bring in whatever it points at. */
function refuseStrayLink(root: string, path: string): void {
  const target = ifPresent(() => realpathSync(join(root, path)));
  if (target && isWithin(target, root) && statSync(target).isFile()) return;
  throw new UserError(`${path} is a symbolic link to something other than a file of the skill; put a copy there`);
}

function readFolder(file: string): FoundFiles {
  const [root, own] = [realpathSync(dirname(file)), basename(file)];
  const [paths, leftOut]: [string[], string[]] = [[], []];
  let bytes = 0;
  function walk(folder: string): void {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const path = folder + entry.name;
      if (isLitter(entry.name)) continue;
      if (leftOutAt(path)) leftOut.push(path);
      else if (entry.isDirectory()) walk(`${path}/`);
      else {
        if (entry.isSymbolicLink()) refuseStrayLink(root, path);
        else if (!entry.isFile()) throw new UserError(`${path} is no plain file`);
        bytes += statSync(join(root, path)).size;
        refuseOversized(paths.push(path), bytes);
      }
    }
  }
  walk("");
  const files = paths.filter((path) => path !== own).sort();
  return { skill: readFileSync(file), files: files.map((path) => packFile(root, path)), leftOut };
}

/** The skill whose SKILL.md this is, with all that lies in its folder. */
export function skillInFolder(file: string): Found {
  const folder = dirname(file);
  return { source: folder, folderName: basename(folder), folder, read: async () => readFolder(file) };
}

/** A Markdown file alone, such as one among other downloads. */
export function skillInFile(file: string): Found {
  async function read(): Promise<FoundFiles> {
    refuseOversized(1, statSync(file).size);
    return { skill: readFileSync(file), files: [], leftOut: [] };
  }
  const name = basename(file).replace(/\.\w+$/, "");
  return { source: file, folderName: /^skill$/i.test(name) ? basename(dirname(file)) : name, read };
}
