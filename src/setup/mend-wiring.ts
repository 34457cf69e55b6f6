// A scan brings wiring up to date: it adds the events that are new since the install, rewrites a plugin's file of an
// earlier version, and points hooks that name a Node by its version, which die with its next upgrade, at one that lasts.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Connection, isSameConnection, readRecord } from "../agents/connections.ts";
import { relink } from "../agents/links/relink.ts";
import { applyChange } from "../agents/wiring/apply.ts";
import { ALWAYS } from "../agents/wiring/hooks.ts";
import { versionFolder } from "../agents/wiring/launcher.ts";
import { outdatedFiles, planWiring } from "../agents/wiring/plan.ts";
import {
  isSpareOutdated,
  keepProgram,
  lastingNode,
  launcherPath,
  type Program,
  programFor,
} from "../agents/wiring/program.ts";
import { wiringOf } from "../hosts/adapters.ts";
import type { HookEvent } from "../hosts/host.ts";
import type { Vault } from "../vault/vault.ts";

/** Those of an install that has none on record. */
const FIRST_EVENTS: HookEvent[] = ["session-start", "stop", "shell-failure"];

function lacksEvents({ program, events = FIRST_EVENTS }: Connection): boolean {
  return program !== undefined && ALWAYS.some((event) => !events.includes(event));
}

/** Under nvm and the like, the package has gone with its Node. */
function lastingProgram(vault: Vault, old: Program): Program {
  return existsSync(join(old.folder, "dist")) ? { ...old, node: lastingNode(vault) } : programFor(vault);
}

/** A hook that works is left alone where the person would have to trust its new command. */
function needsOtherNode(vault: Vault, { host, program }: Connection): boolean {
  if (!program) return false;
  if (!existsSync(program.node)) return true;
  if (program.node === launcherPath(vault)) return false;
  return !wiringOf(host).trust && versionFolder(program.node) !== undefined && program.node !== lastingNode(vault);
}

async function rewire(vault: Vault, connection: Connection): Promise<void> {
  if (!connection.program) return;
  const old = { connection, settings: vault.settings, program: { ...connection.program, vault: vault.dir } };
  const outdated = outdatedFiles(old);
  if (outdated.size === 0 && !needsOtherNode(vault, connection) && !lacksEvents(connection)) return;
  // Wiring that is not as `install` left it is the person's doing, and `doctor` tells of it.
  const drift = planWiring({ wanted: [{ ...old, events: connection.events ?? FIRST_EVENTS }] });
  if (drift.faults.length > 0 || drift.changes.some(({ path }) => !outdated.has(path))) return;
  const program = needsOtherNode(vault, connection) ? lastingProgram(vault, old.program) : old.program;
  const { changes, faults } = planWiring({ wanted: [{ ...old, program }] });
  if (faults.length > 0) return;
  await relink(vault, (record) => {
    keepProgram(record, program);
    for (const change of changes) applyChange(record, change);
    record.connections = record.connections.map((one) =>
      isSameConnection(one, connection) ? { ...one, program, events: ALWAYS } : one,
    );
  });
}

export async function mendWiring(vault: Vault): Promise<void> {
  const { connections } = readRecord(vault);
  for (const connection of connections) await rewire(vault, connection);
  const wired = connections.find(({ program }) => program?.node === launcherPath(vault))?.program;
  const program = wired && { ...wired, vault: vault.dir };
  if (program && isSpareOutdated(program)) await relink(vault, (record) => keepProgram(record, program));
}
