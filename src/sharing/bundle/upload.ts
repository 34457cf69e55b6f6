import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Zippable, zipSync } from "fflate";
import { UserError } from "../../../vault-schema/user-error.ts";
import { ifPresent, writeAtomic } from "../../vault/files.ts";
import type { Outgoing } from "./outgoing.ts";

const UNIX = 3;
/** A zip states local time. With a fixed one it tells nothing of when or where it was made, and is always the same. */
const NO_TIME = new Date(2000, 0, 1);

/** Where a zip states the time of its first file. */
const TIME_FIELD = [10, 14];

/** Throws if a zip of the skill's name is there that no bundle wrote, such as the download that it was imported from. */
export function refuseReplacing(out: string, name: string): void {
  const file = join(out, `${name}.zip`);
  const present = ifPresent(() => readFileSync(file));
  const ours = zipSync({ [name]: new Uint8Array() }, { mtime: NO_TIME });
  if (present && !present.subarray(...TIME_FIELD).equals(ours.subarray(...TIME_FIELD)))
    throw new UserError(`${file} is not a bundle's; move it away, or choose another --out`);
}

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
