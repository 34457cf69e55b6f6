// A guard stops when its setting is turned off, though its hooks stay wired until the next `install`.
import { CONFIG } from "../../vault-schema/layout.ts";
import type { Settings } from "../../vault-schema/settings.ts";
import type { Guard } from "../agents/guards.ts";
import { readKeyed } from "../vault/cache.ts";
import { readText } from "../vault/files.ts";
import { hasState, type Located } from "../vault/machine-state.ts";

export async function isOn(vault: Located, guard: Guard): Promise<boolean> {
  const config = readText(vault.dir, CONFIG) ?? "";
  // Without state, nothing could be said only once.
  if (!config.includes(guard) || !hasState(vault)) return false;
  const settings =
    readKeyed<Settings>(vault, "settings", config) ?? (await (await import("./settings.lazy.ts")).settingsOf(vault));
  return settings?.guards[guard] === true;
}
