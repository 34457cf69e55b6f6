// What an install or an uninstall would change in the hosts' files. Changes nothing.
import { isUtf8 } from "node:buffer";
import { accessSync, constants, readFileSync } from "node:fs";
import { type Fault, NoteError, toFault } from "../../../vault-schema/user-error.ts";
import type { Addition } from "../../hosts/adapter.ts";
import { wiringOf } from "../../hosts/adapters.ts";
import { textAt } from "../../hosts/disk.ts";
import { errorCode, ifPresent } from "../../vault/files.ts";
import { guardEvents } from "../guards.ts";
import { hookAdditions } from "./hooks.ts";
import { serverAdditions } from "./mcp-server.ts";
import { hookWords, serverWords, spareFolder } from "./program.ts";
import { statusLineAdditions } from "./status-line.ts";
import type { Target } from "./target.ts";

function pluginAdditions({ connection, program, settings }: Target): Addition[] {
  const plugin = wiringOf(connection.host).plugin?.(connection, {
    hook: hookWords(program, connection.host),
    mcp: serverWords(program),
    events: guardEvents(settings),
    packageFolder: program.folder,
    spareFolder: spareFolder(program),
  });
  return plugin ? [plugin] : [];
}

/** Everything that `install` puts into a host's files, and that `uninstall` and `doctor` look for. */
const ADDITIONS: ((target: Target) => Addition[])[] = [
  hookAdditions,
  pluginAdditions,
  serverAdditions,
  statusLineAdditions,
];

/** Nothing stands for a file that is not there. */
export interface FileChange {
  path: string;
  before: string | undefined;
  after: string | undefined;
  /** `make`: the file holds nothing of ours yet. `drop`: it will hold nothing of ours any more. */
  backup: "make" | "keep" | "drop";
}

export interface Wiring {
  changes: FileChange[];
  /** Files that are left untouched. */
  faults: Fault[];
}

export function backupPath(file: string): string {
  return `${file}.wellworn-backup`;
}

export function additionsFor(target: Target): Addition[] {
  return ADDITIONS.flatMap((find) => find(target));
}

/** The files that hold our wiring as an earlier version wrote it, each with what it lacks. */
export function outdatedFiles(target: Target): Map<string, string> {
  const outdated = new Map<string, string>();
  for (const { file, shortfall } of additionsFor(target)) {
    const lack = shortfall?.(textAt(file) ?? "");
    if (lack) outdated.set(file, lack);
  }
  return outdated;
}

function readSettings(path: string): string | undefined {
  const bytes = ifPresent(() => readFileSync(path));
  if (bytes && !isUtf8(bytes)) throw new NoteError(path, 1, "this is not UTF-8 text; save the file as UTF-8");
  return bytes?.toString();
}

function added(text: string, additions: Addition[]): string {
  return additions.reduce((edited, { add }) => add(edited), text);
}

function removed(text: string, additions: Addition[]): string {
  return additions.reduceRight((edited, { remove }) => remove(edited), text);
}

/** Removing cannot know of an empty `"hooks": {}` that was there before. If nothing else has changed, the backup does. */
function restored(path: string, text: string, additions: Addition[]): string | undefined {
  const original = readSettings(backupPath(path));
  if (original !== undefined) return removed(added(original, additions), additions) === text ? original : text;
  return /^\s*(?:\{\s*\})?\s*$/.test(text) ? undefined : text;
}

function planFile(path: string, wanted: Addition[], unwanted: Addition[], kept: Addition[]): FileChange {
  const before = readSettings(path);
  const text = before ?? "";
  const after = added(removed(text, unwanted), wanted);
  const all = [...wanted, ...unwanted, ...kept];
  if (after === text) return { path, before, after: before, backup: "keep" };
  if (before !== undefined) accessSync(path, constants.W_OK);
  if (removed(after, all) === after) return { path, before, after: restored(path, after, unwanted), backup: "drop" };
  return { path, before, after, backup: removed(text, all) === text ? "make" : "keep" };
}

/** `kept` are the targets that stay as they are, and may share a file with the others. */
export function planWiring(targets: { wanted?: Target[]; unwanted?: Target[]; kept?: Target[] }): Wiring {
  const [wanted = [], unwanted = [], kept = []] = [targets.wanted, targets.unwanted, targets.kept].map((some) =>
    some?.flatMap(additionsFor),
  );
  const wiring: Wiring = { changes: [], faults: [] };
  for (const path of new Set([...wanted, ...unwanted].map(({ file }) => file))) {
    const own = (additions: Addition[]): Addition[] => additions.filter(({ file }) => file === path);
    try {
      const change = planFile(path, own(wanted), own(unwanted), own(kept));
      if (change.after !== change.before) wiring.changes.push(change);
    } catch (error) {
      if (error instanceof NoteError) wiring.faults.push(toFault(error));
      else if (!errorCode(error)) throw error;
      else wiring.faults.push({ path, line: 1, reason: `the file cannot be read and written (${errorCode(error)})` });
    }
  }
  return wiring;
}
