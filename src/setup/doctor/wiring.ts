import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { faultText } from "../../../vault-schema/user-error.ts";
import type { Connection, MachineRecord } from "../../agents/connections.ts";
import { ownCommand, pathWord } from "../../agents/own-command.ts";
import { NODE_PROBE, owningNode, versionFolder } from "../../agents/wiring/launcher.ts";
import { planWiring } from "../../agents/wiring/plan.ts";
import { launcherPath, type Program, spareFolder } from "../../agents/wiring/program.ts";
import { wiringOf } from "../../hosts/adapters.ts";
import { canRunHooks, HOSTS } from "../../hosts/index.ts";
import { valueAt } from "../../hosts/json-text.ts";
import { readText } from "../../vault/files.ts";
import type { Vault } from "../../vault/vault.ts";
import { detectHosts, targetsOf } from "../install.ts";
import type { Symptom } from "./diagnosis.ts";
import { type Diagnosis, orOk } from "./diagnosis.ts";
import { guardsNeverWired, guardsOutOfStep } from "./guards.ts";

function switchedOff({ host, folder }: Connection): Symptom[] {
  const { hooks } = wiringOf(host);
  if (!hooks?.offSwitch) return [];
  const { key, value } = hooks.offSwitch;
  const path = join(folder, hooks.file);
  if (valueAt({ path, text: readText(path) ?? "" }, key) !== value) return [];
  return [{ state: "fail", found: `${path} turns all hooks off.`, fix: `Remove ${key.join(".")} from it.` }];
}

function isPackageAt(folder: string | undefined): boolean {
  return folder !== undefined && existsSync(join(folder, "dist"));
}

/** Why the hooks, the MCP server and the status line cannot start. */
function deadProgram(program: Program): string | undefined {
  const { node, folder } = program;
  if (!existsSync(node)) return `Its hooks run ${node}, which is gone.`;
  const spare = existsSync(owningNode(folder) ?? "") ? undefined : spareFolder(program);
  if (![folder, spare].some(isPackageAt)) return `Its hooks run ${join(folder, "dist")}, which is gone.`;
  const { stdout } = spawnSync(node, ["-e", NODE_PROBE], { encoding: "utf8", timeout: 10_000, windowsHide: true });
  return stdout ? undefined : `Its hooks run ${node}, which starts no Node 20.19 or later.`;
}

function fragileProgram({ node, folder, vault }: Program): string | undefined {
  if (!isPackageAt(folder)) return `${folder} is gone, so its hooks run a copy of it, which no upgrade reaches.`;
  const isPinned = node !== launcherPath({ dir: vault }) && versionFolder(node);
  return isPinned ? `Its hooks run ${node}, which an upgrade of Node will remove.` : undefined;
}

function problemsOf(vault: Vault, connection: Connection): Symptom[] {
  const { host, root, program } = connection;
  const [target] = targetsOf(vault, [connection]);
  const command = ownCommand(vault, "install", "--host", host, ...(root ? ["--project"] : []));
  const fix = root ? `cd ${pathWord(root)} && ${command}` : command;
  if (!target || !program) return canRunHooks(host) ? guardsNeverWired(vault, fix) : [];
  // This command may be run by another Node than the one that was wired, which is no fault.
  const wired = { ...target, program: { ...program, vault: vault.dir } };
  const dead = deadProgram(wired.program);
  if (dead) return [{ state: "fail", found: dead, fix }];
  const fragile = fragileProgram(wired.program);
  const { changes, faults } = planWiring({ wanted: [wired] });
  const guards = changes.length > 0 ? guardsOutOfStep(wired, fix) : [];
  if (guards.length > 0) return [...guards, ...switchedOff(connection)];
  return [
    ...faults.map(
      (fault): Symptom => ({ state: "fail", found: faultText(fault), fix: `Mend that line, then: ${fix}` }),
    ),
    ...changes.map(({ path }): Symptom => ({ state: "fail", found: `${path} lacks what install puts there.`, fix })),
    ...(faults.length === 0 ? switchedOff(connection) : []),
    ...(fragile ? [{ state: "note", found: fragile, fix } as const] : []),
  ];
}

const WORKING: Record<Connection["by"], string> = {
  install: "Hooks and the MCP server are wired",
  links: "Gets links only",
  hook: "Connected by the plugin, or by a hook of yours",
};

export function checkWiring(vault: Vault, { connections }: MachineRecord): Diagnosis[] {
  if (connections.length === 0) {
    return [{ check: "wiring", state: "fail", found: "No agent is connected.", fix: ownCommand(vault, "install") }];
  }
  const present = connections.filter(({ root }) => !root || existsSync(root));
  const left = detectHosts().filter((host) => !connections.some((connection) => connection.host === host));
  return [
    ...present.flatMap((connection) =>
      orOk(
        HOSTS[connection.host].title,
        problemsOf(vault, connection),
        `${WORKING[connection.by]}${connection.root ? `, for ${connection.root}` : ""}.`,
      ),
    ),
    ...left.map(
      (host): Diagnosis => ({
        check: HOSTS[host].title,
        state: "note",
        found: "It is on this machine, and not connected.",
        fix: ownCommand(vault, "install", "--host", host),
      }),
    ),
  ];
}
