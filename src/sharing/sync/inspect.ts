// A remote's files are anyone's who can push to it. They are looked at before any is written.
import { parseSettings } from "../../../vault-schema/config-file.ts";
import { CONFIG } from "../../../vault-schema/layout.ts";
import { MAX_NOTE_BYTES } from "../../../vault-schema/note-limits.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { MAX_FILE_BYTES } from "../../vault/edits.ts";
import { isVaultPath } from "../../vault/fast-import.ts";
import { type Tree, type TreeFile, textOf } from "../../vault/trees.ts";
import { CONFIG_FORMAT } from "../../vault/vault.ts";
import type { Load } from "./sides.ts";

const LINK_MODE = "120000";
/** What a hosting site offers to put into a new repository. */
const STARTER_FILE = /^(?:(?:readme|licen[cs]e)(?:\.\w+)?|\.gitignore|\.gitattributes)$/i;
/** Also in the spellings that macOS and Windows take for the same. */
const DERIVED = /^\.(?:cache|live|kept)[. ]*(?:[\\/]|$)/i;

function isInside(path: string): boolean {
  return isVaultPath(path) && !DERIVED.test(path.replace(/\p{Cf}/gu, ""));
}

/** Where a link leads, unless that is out of the vault. `..` is allowed only at the start, where it passes real folders. */
function destinationOf(path: string, target: string): string | undefined {
  const [, up = "", rest = ""] = /^(?:\.\/)?((?:\.\.\/)*)(.*?)\/?$/s.exec(target) ?? [];
  const folders = path.split("/").slice(0, -1);
  const climbs = up.length / 3;
  const destination = [...folders.slice(0, folders.length - climbs), rest].join("/");
  return climbs <= folders.length && !/^\w:/.test(rest) && isInside(destination) ? destination : undefined;
}

function faultOf(path: string, file: TreeFile, links: string[]): string | undefined {
  if (!isInside(path)) return "lies where only git or Wellworn may write";
  if (/[\p{Cc}\ufffd]/u.test(path) || path.split("/").some((part) => Buffer.byteLength(part) > 255)) {
    return "has a name that no file can have";
  }
  if (file.mode === "160000") return "is a submodule";
  if (file.size > MAX_FILE_BYTES) return "is over 20 MB";
  if (file.mode !== LINK_MODE) return undefined;
  // Git and Wellworn read and write through these.
  if (/^(?:[^/]+|(?:skills|archive|ledger|decisions)\/[^/]+)$/.test(path) && !/\.md$/.test(path))
    return "is a link where a real file or folder belongs";
  const destination = destinationOf(path, textOf(file))?.toLowerCase();
  if (!destination) return "is a link that leads out of the vault";
  // A circle of links could not be read at all.
  return links.some((link) => `${destination}/`.startsWith(`${link.toLowerCase()}/`))
    ? "is a link to a link"
    : undefined;
}

/** Also for this machine's own files, which every other machine would refuse. `where` names the vault. */
export function refuseUnsafe(tree: Tree, load: Load, where: string): void {
  const links = [...tree].filter(([, { mode, size }]) => mode === LINK_MODE && size <= MAX_FILE_BYTES);
  const paths = links.map(([path]) => path);
  load(links.map(([, file]) => file));
  for (const [path, file] of tree) {
    const fault = faultOf(path, file, paths);
    if (fault) throw new UserError(`${JSON.stringify(path.slice(0, 200))} in ${where} ${fault}; remove it there`);
  }
}

/** On a disk that ignores case, one would be written over the other. */
export function refuseCaseTwins(tree: Tree): void {
  const spellings = new Map<string, string>();
  for (const path of tree.keys()) {
    for (let part = path; part; part = part.slice(0, Math.max(part.lastIndexOf("/"), 0))) {
      const key = part.normalize().toLowerCase();
      const other = spellings.get(key);
      if (other === part) break;
      if (other) throw new UserError(`${other} and ${part} would be one file on this disk; rename one of them`);
      spellings.set(key, part);
    }
  }
}

/** A mistyped URL must not put the ledger into some project's repository. */
export function refuseForeign(tree: Tree, load: Load, where: string): void {
  const config = tree.get(CONFIG);
  if (config && config.size <= MAX_NOTE_BYTES) load([config]);
  if (CONFIG_FORMAT.test(textOf(config))) parseSettings(textOf(config), `${CONFIG} in ${where}`);
  else if (![...tree.keys()].every((path) => STARTER_FILE.test(path))) {
    throw new UserError(`${where} holds other things and is not a Wellworn vault; name an empty repository`);
  }
}
