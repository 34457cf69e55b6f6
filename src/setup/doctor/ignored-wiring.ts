// Our wiring may be in place, and the host still not act on it.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { DAY, timestamp } from "../../../vault-schema/time.ts";
import type { Connection } from "../../agents/connections.ts";
import { lastHookRun } from "../../agents/scan-queue.ts";
import { findTranscripts } from "../../capture/discover.ts";
import type { OffSwitch } from "../../hosts/adapter.ts";
import { adapterOf, wiringOf } from "../../hosts/adapters.ts";
import { textAt } from "../../hosts/disk.ts";
import { HOSTS } from "../../hosts/index.ts";
import { valueAt } from "../../hosts/json-text.ts";
import { tomlValueAt } from "../../hosts/toml-text.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Symptom } from "./diagnosis.ts";

/** A turn writes history all along, and runs a hook only at its end. */
const LONGEST_TURN_MS = DAY / 4;

function settingIn(path: string, key: string[]): unknown {
  try {
    return (path.endsWith(".toml") ? tomlValueAt : valueAt)({ path, text: textAt(path) ?? "" }, key);
  } catch {
    // A file of ours that does not parse is told of already, and the host tells of the others.
    return undefined;
  }
}

function symptomsOfSwitch({ files, key, value, turnsOff }: OffSwitch): Symptom[] {
  const path = files.find((file) => settingIn(file, key) !== undefined);
  const setting = path && settingIn(path, key);
  if (Array.isArray(setting) ? !setting.includes(value) : setting !== value) return [];
  const what = Array.isArray(setting) ? `${value} from ${key.join(".")} in` : `${key.join(".")} from`;
  return [{ state: "fail", found: `${path} turns ${turnsOff} off.`, fix: `Remove ${what} it.` }];
}

export function switchedOff(connection: Connection): Symptom[] {
  return (wiringOf(connection.host).offSwitches?.(connection) ?? []).flatMap(symptomsOfSwitch);
}

/** A variable has moved the host's folder since the install. */
export function readsAnotherFolder({ host, folder, root }: Connection, all: Connection[], fix: string): Symptom[] {
  const present = resolve(HOSTS[host].folder());
  if (root || all.some((other) => other.host === host && resolve(other.folder) === present)) return [];
  return [{ state: "note", found: `${folder} is connected, but from this shell it reads ${present}.`, fix }];
}

/** Whatever the cause, such as a new version of the host: it has gone on writing history, and no hook has run. */
export function goneSilent(
  vault: Vault,
  { host, root }: Connection,
  wiredFile: string | undefined,
  fix: string,
): Symptom[] {
  const last = Math.max(wiredFile ? statSync(wiredFile).mtimeMs : 0, lastHookRun(vault, host) ?? 0);
  const folders =
    adapterOf(host)
      ?.history.folders()
      .filter((path) => statSync(path, { throwIfNoEntry: false })) ?? [];
  // A project's hooks are not meant to run in the others.
  if (root || last === 0 || folders.length === 0) return [];
  if (!findTranscripts(folders).files.some(({ modified }) => modified > last + LONGEST_TURN_MS)) return [];
  const found = `It has had sessions since ${timestamp(last)}, and has run no hook of ours in them.`;
  return [{ state: "note", found, fix: `Restart it. If that does not help: ${fix}` }];
}
