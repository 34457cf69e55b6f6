import { join } from "node:path";
import { type Zippable, zipSync } from "fflate";
import { writeAtomic } from "../../vault/files.ts";
import type { Outgoing } from "./outgoing.ts";

const UNIX = 3;
/** A zip states local time. With a fixed one it tells nothing of when or where it was made, and is always the same. */
const NO_TIME = new Date(2000, 0, 1);

/** Writes a zip that holds the skill's folder, and returns its path. */
export function writeUpload(out: string, { name, files }: Outgoing): string {
  const entries: Zippable = {};
  for (const { path, bytes, executable } of files) {
    entries[`${name}/${path}`] = [bytes, { os: UNIX, attrs: (executable ? 0o100755 : 0o100644) * 0x10000 }];
  }
  const file = join(out, `${name}.zip`);
  writeAtomic(file, zipSync(entries, { mtime: NO_TIME }));
  return file;
}
