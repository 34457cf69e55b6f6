// A person's answer holds for the draft as they were shown it, and for no later text.
import type { Draft } from "../../../vault-schema/contents.ts";
import { shortHash } from "../../../vault-schema/short-hash.ts";
import { UserError } from "../../../vault-schema/user-error.ts";
import { readContents } from "../../vault/contents.ts";
import { readText } from "../../vault/files.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Decided, dismiss, findAmong, promote } from "./decide.ts";

export interface Offered {
  draft: Draft;
  /** Of its text and its files. */
  fingerprint: string;
}

export async function findOffered(vault: Vault, name: string): Promise<Offered> {
  const contents = await readContents(vault);
  const draft = findAmong(name, contents.drafts, "draft", contents);
  const { passages, description, removes, files } = draft;
  const shown = [passages, description, removes, files.map((path) => [path, readText(vault.dir, path)])];
  return { draft, fingerprint: shortHash(JSON.stringify(shown), 64) };
}

export async function decideOffered(vault: Vault, offered: Offered, isYes: boolean, why: string): Promise<Decided> {
  const { path, name } = offered.draft;
  if ((await findOffered(vault, path)).fingerprint !== offered.fingerprint) {
    throw new UserError(`${name} changed while the person was asked, so nothing was decided; offer it again`);
  }
  const [decided] = await (isYes ? promote(vault, [path]) : dismiss(vault, [path], why));
  return decided as Decided;
}
