// A person's answer holds for the draft as they were shown it, and for no later text.
import type { Draft } from "../../vault-schema/contents.ts";
import { shortHash } from "../../vault-schema/short-hash.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { textAt } from "../hosts/disk.ts";
import { findAmong } from "../lookup/find-lesson.ts";
import { readContents } from "../vault/contents.ts";
import type { Vault } from "../vault/vault.ts";
import { type Decided, dismiss, promote } from "./decide.ts";

export interface Shown {
  draft: Draft;
  /** Of its text and its files. */
  fingerprint: string;
}

export class ChangedSinceShown extends UserError {}

export function asShown(vault: Vault, draft: Draft): Shown {
  const { passages, description, revises, removes, files } = draft;
  const parts = [passages, description, revises, removes, files.map((path) => [path, textAt(vault.dir, path)])];
  return { draft, fingerprint: shortHash(JSON.stringify(parts), 64) };
}

function refuseChanged(vault: Vault, latest: Draft, shown: Shown[]): void {
  const { fingerprint } = asShown(vault, latest);
  if (shown.some((one) => one.draft.path === latest.path && one.fingerprint === fingerprint)) return;
  throw new ChangedSinceShown(`${latest.name} changed while the question was open, so nothing was decided`);
}

export function promoteShown(vault: Vault, shown: Shown[]): ReturnType<typeof promote> {
  const paths = shown.map(({ draft }) => draft.path);
  return promote(vault, paths, (latest) => refuseChanged(vault, latest, shown));
}

export async function findToShow(vault: Vault, name: string): Promise<Shown> {
  const contents = await readContents(vault);
  return asShown(vault, findAmong(name, contents.drafts, "draft", contents));
}

export async function dismissShown(vault: Vault, shown: Shown, why: string): Promise<Decided[]> {
  const { path } = shown.draft;
  refuseChanged(vault, (await findToShow(vault, path)).draft, [shown]);
  return dismiss(vault, [path], why);
}
