// Skills in a zip. Nothing is unpacked to disk, and nothing at all before the whole table of contents has passed.

import { readFileSync, statSync } from "node:fs";
import { basename, posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { type Entry, fromBufferPromise, getFileNameLowLevel, validateFileName, type ZipFile } from "yauzl";
import { sumBy } from "../../../vault-schema/tally.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { grouped } from "../../text/wording.ts";
import type { PackedFile } from "../skill-package.ts";
import { type Found, type FoundFiles, isLitter, leftOutAt, MB, refuseOversized } from "./found.ts";

const MAX_BYTES = 200 * MB;
const MAX_ENTRIES = 20_000;
const [FILE_TYPE, SYMBOLIC_LINK] = [0o170000, 0o120000];
const UTF8_NAMES = 0x800;

interface Member {
  path: string;
  entry: Entry;
}

function modeOf({ externalFileAttributes }: Entry): number {
  return externalFileAttributes >>> 16;
}

async function listMembers(zip: ZipFile): Promise<Member[]> {
  if (zip.entryCount > MAX_ENTRIES) throw new Error(`it has over ${grouped(MAX_ENTRIES)} entries`);
  const members = new Map<string, Member>();
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    // macOS and Info-ZIP write names as UTF-8 without saying so.
    const name = getFileNameLowLevel(UTF8_NAMES, entry.fileNameRaw, entry.extraFields, false);
    const path = posix.normalize(name);
    if (validateFileName(name) !== null) throw new Error(`${JSON.stringify(name)} leads out of the archive`);
    if ((modeOf(entry) & FILE_TYPE) === SYMBOLIC_LINK) throw new Error(`${path} is a symbolic link`);
    if (entry.isEncrypted()) throw new Error("it needs a password; unpack it, and import the folder");
    if (members.has(path)) throw new Error(`it holds ${path} twice`);
    bytes += entry.uncompressedSize;
    if (bytes > MAX_BYTES) throw new Error(`it would unpack to over ${MAX_BYTES / MB} MB`);
    if (!path.endsWith("/") && !isLitter(path)) members.set(path, { path, entry });
  }
  return [...members.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** The stream fails as soon as it yields more than the table of contents states. */
async function unpack(zip: ZipFile, { path, entry }: Member): Promise<PackedFile> {
  const bytes = await zip.openReadStreamPromise(entry).then(buffer).catch(String);
  if (typeof bytes === "string") throw new UserError(`${path} cannot be unpacked (${bytes.replace(/^Error: /, "")})`);
  if (crc32(bytes) !== entry.crc32) throw new UserError(`${path} is damaged in the archive`);
  return { path, bytes, executable: (modeOf(entry) & 0o100) !== 0 };
}

async function readSkill(zip: ZipFile, members: Member[], folder: string, own: Member): Promise<FoundFiles> {
  const inside = members
    .filter((member) => member !== own && member.path.startsWith(folder))
    .map(({ path, entry }) => ({ path: path.slice(folder.length), entry }));
  const taken = inside.filter(({ path }) => !leftOutAt(path));
  const size = sumBy([own, ...taken], ({ entry }) => entry.uncompressedSize);
  refuseOversized(taken.length + 1, size);
  const files: PackedFile[] = [];
  for (const member of taken) files.push(await unpack(zip, member));
  const leftOut = [...new Set(inside.flatMap(({ path }) => leftOutAt(path) ?? []))];
  return { skill: (await unpack(zip, own)).bytes, files, leftOut };
}

async function openArchive(file: string): Promise<{ zip: ZipFile; members: Member[] }> {
  try {
    if (statSync(file).size > MAX_BYTES) throw new Error(`it is over ${MAX_BYTES / MB} MB`);
    const zip = await fromBufferPromise(readFileSync(file), { decodeStrings: false }).catch(() => {
      throw new Error("it is not a zip archive, or is cut short");
    });
    return { zip, members: await listMembers(zip) };
  } catch (error) {
    throw new UserError(`${file} is refused: ${(error as Error).message}`);
  }
}

export async function skillsInArchive(file: string): Promise<Found[]> {
  const { zip, members } = await openArchive(file);
  const skills = members.flatMap((own) => {
    const folder = /^(|.*\/)skill\.md$/i.exec(own.path)?.[1];
    return folder === undefined || leftOutAt(own.path) ? [] : { own, folder };
  });
  if (skills.length === 0) throw new UserError(`there is no SKILL.md in ${file}`);
  const folders = new Set(skills.map(({ folder }) => folder));
  // A SKILL.md inside another skill is one of that skill's files.
  const isInner = (folder: string): boolean =>
    [...folder.matchAll(/(?<=^|\/)[^/]/g)].some(({ index }) => folders.has(folder.slice(0, index)));
  return skills
    .filter(({ folder }) => !isInner(folder))
    .map(({ own, folder }) => ({
      source: folder ? `${file}:${folder.slice(0, -1)}` : file,
      folderName: posix.basename(folder) || basename(file).replace(/\.\w+$/, ""),
      read: () => readSkill(zip, members, folder, own),
    }));
}
