import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { CONFIG } from "../../vault-schema/layout.ts";
import type { Settings } from "../../vault-schema/settings.ts";
import { UserError } from "../../vault-schema/user-error.ts";
import { cached } from "./cache.ts";
import { gitFolder, resolveCommit } from "./git.ts";
import { refuseLostSettings } from "./lost-settings.ts";
import { readNoteText } from "./note-text.ts";
import { stampOf } from "./stamp.ts";

export interface Vault {
  dir: string;
  settings: Settings;
}

/** In the git folder of every vault, from before its first file. */
export const OWN_FOLDER = "wellworn";

/** What file managers and editors leave in a folder that a person would call empty. */
export const LITTER = new Set([".DS_Store", "Thumbs.db", "desktop.ini", ".obsidian", ".git"]);

/** The line by which `config.yaml` shows that its folder is a vault. */
export const CONFIG_FORMAT = /^\W*format\W*:\W*\d+\W*(#.*)?$/im;

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, homedir);
}

export function vaultDir(option?: string): string {
  return resolve(expandHome(option || process.env.WELLWORN_VAULT || "~/.wellworn"));
}

function isOursOrEmpty(dir: string, config: string): boolean {
  if (existsSync(join(gitFolder(dir), OWN_FOLDER)) || CONFIG_FORMAT.test(config)) return true;
  const entries = readdirSync(dir);
  return entries.every((entry) => LITTER.has(entry)) && !(entries.includes(".git") && resolveCommit(dir, "HEAD"));
}

async function settingsFrom(text: string, dir: string): Promise<Settings> {
  return (await import("../../vault-schema/config-file.ts")).parseSettings(text, join(dir, CONFIG));
}

/** Changes nothing. A vault that is not there yet reads as empty, and the first write creates it. */
export async function openVault(dir: string): Promise<Vault> {
  const stats = statSync(dir, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) throw new UserError(`${dir} is a file; the vault needs a folder`);
  const stamp = stampOf(join(dir, CONFIG));
  const config = readNoteText(dir, join(dir, CONFIG));
  if (stats && !isOursOrEmpty(dir, config)) {
    throw new UserError(`${dir} holds other things and is not a Wellworn vault; name a new or empty folder`);
  }
  // A file that was whole, and has not been saved since, needs no look at git.
  await cached({ dir }, "whole-settings", stamp, () => refuseLostSettings(dir, config).then(() => true));
  return { dir, settings: await cached({ dir }, "settings", config, () => settingsFrom(config, dir)) };
}

export function hasRepository({ dir }: Pick<Vault, "dir">): boolean {
  return existsSync(join(gitFolder(dir), "HEAD"));
}
