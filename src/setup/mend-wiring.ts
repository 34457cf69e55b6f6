// Hooks that name a Node by its version die with the next upgrade. A scan points them at one that lasts.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Connection, isSameConnection, readRecord } from "../agents/connections.ts";
import { relink } from "../agents/links/relink.ts";
import { applyChange } from "../agents/wiring/apply.ts";
import { versionFolder } from "../agents/wiring/launcher.ts";
import { planWiring } from "../agents/wiring/plan.ts";
import { isSpareOutdated, keepProgram, lastingNode, launcherPath, programFor } from "../agents/wiring/program.ts";
import { wiringOf } from "../hosts/adapters.ts";
import type { Vault } from "../vault/vault.ts";

/** A hook that works is left alone where the person would have to trust its new command. */
function isDue(vault: Vault, { host, program }: Connection): boolean {
  if (!program) return false;
  if (!existsSync(program.node)) return true;
  if (program.node === launcherPath(vault)) return false;
  return !wiringOf(host).trust && versionFolder(program.node) !== undefined && program.node !== lastingNode(vault);
}

async function rewire(vault: Vault, connection: Connection): Promise<void> {
  if (!connection.program) return;
  const old = { connection, settings: vault.settings, program: { ...connection.program, vault: vault.dir } };
  // Wiring that is not as `install` left it is the person's doing, and `doctor` tells of it.
  const drift = planWiring({ wanted: [old] });
  if (drift.changes.length + drift.faults.length > 0) return;
  // Under nvm and the like, the package has gone with its Node.
  const program = existsSync(join(old.program.folder, "dist"))
    ? { ...old.program, node: lastingNode(vault) }
    : programFor(vault);
  const { changes, faults } = planWiring({ wanted: [{ ...old, program }] });
  if (faults.length > 0) return;
  await relink(vault, (record) => {
    keepProgram(record, program);
    for (const change of changes) applyChange(record, change);
    record.connections = record.connections.map((one) =>
      isSameConnection(one, connection) ? { ...one, program } : one,
    );
  });
}

export async function mendWiring(vault: Vault): Promise<void> {
  const { connections } = readRecord(vault);
  for (const connection of connections) if (isDue(vault, connection)) await rewire(vault, connection);
  const wired = connections.find(({ program }) => program?.node === launcherPath(vault))?.program;
  const program = wired && { ...wired, vault: vault.dir };
  if (program && isSpareOutdated(program)) await relink(vault, (record) => keepProgram(record, program));
}
