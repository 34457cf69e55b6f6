import { write } from "../../vault-schema/change.ts";
import { parseSettings, withSetting } from "../../vault-schema/config-file.ts";
import { CONFIG } from "../../vault-schema/layout.ts";
import { listSettings, type Settings, settingAt } from "../../vault-schema/settings.ts";
import { NoteError, UserError } from "../../vault-schema/user-error.ts";
import { ownCommand } from "../agents/own-command.ts";
import { unknownName } from "../lookup/unknown-name.ts";
import { readText } from "../vault/files.ts";
import type { Vault } from "../vault/vault.ts";
import { changeVault } from "../writing/change-vault.ts";

export function getSetting(settings: Settings, key: string): unknown {
  const keys = listSettings().map((setting) => setting.key);
  if (!keys.includes(key)) throw unknownName("setting", key, keys, 2);
  return settingAt(settings, key);
}

/** The value as the settings would read it. A list is typed between commas, in brackets or not. */
function readValue(settings: Settings, key: string, typed: string): unknown {
  const items = typed.replace(/^\[(.*)\]$/, "$1").split(/,(?![^{]*\})/);
  const list = items.map((item) => item.trim().replace(/^(["'])(.*)\1$/, "$2")).filter(Boolean);
  const value = Array.isArray(getSetting(settings, key)) ? list : typed;
  try {
    return getSetting(parseSettings(withSetting("", key, value)), key);
  } catch (error) {
    throw error instanceof NoteError ? new UserError(error.reason, 2) : error;
  }
}

/** Whoever names one more thing to exclude, and not the others, has most likely taken the command for one that adds. */
function refuseSilentInclusion(vault: Vault, key: string, now: string[]): void {
  const before = getSetting(vault.settings, key) as string[];
  const dropped = before.filter((item) => !now.includes(item));
  if (dropped.length === 0 || now.every((item) => before.includes(item))) return;
  const both = ownCommand(vault, "config", key, [...dropped, ...now].join(","));
  throw new UserError(
    `that would let scans read ${dropped.join(", ")} again. To exclude all: ${both}. To let one in, set the list without it and with nothing new`,
    2,
  );
}

/** Changes one setting in a commit of its own, and returns its new value. */
export async function setSetting(vault: Vault, key: string, typed: string): Promise<unknown> {
  if (key === "format") throw new UserError("`format` tells how the vault is laid out, and cannot be set", 2);
  const value = readValue(vault.settings, key, typed);
  if (key.startsWith("exclude.") && Array.isArray(value)) refuseSilentInclusion(vault, key, value);
  await changeVault(vault, ({ commit }) => {
    const text = withSetting(readText(vault.dir, CONFIG) ?? "", key, value);
    vault.settings = parseSettings(text);
    commit([{ kind: "config", summary: key, changes: [write(CONFIG, text)] }]);
  });
  return value;
}
