import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { timestamp } from "../../../vault-schema/time.ts";
import { faultText } from "../../../vault-schema/user-error.ts";
import type { Connection, MachineRecord } from "../../agents/connections.ts";
import { ownCommand, pathWord } from "../../agents/own-command.ts";
import { lastHookRun } from "../../agents/scan-queue.ts";
import { fileWithTheirServer } from "../../agents/wiring/mcp-server.ts";
import { additionsFor, type FileChange, outdatedFiles, planWiring } from "../../agents/wiring/plan.ts";
import type { Target } from "../../agents/wiring/target.ts";
import { wiringOf } from "../../hosts/adapters.ts";
import { namesAt, textAt } from "../../hosts/disk.ts";
import { canRunHooks, HOSTS } from "../../hosts/index.ts";
import { mainCheckout } from "../../hosts/worktree.ts";
import type { Vault } from "../../vault/vault.ts";
import { detectHosts } from "../install.ts";
import { type Diagnosis, orOk, type Symptom } from "./diagnosis.ts";
import { guardsNeverWired, guardsOutOfStep } from "./guards.ts";
import { goneSilent, readsAnotherFolder, switchedOff } from "./ignored-wiring.ts";
import { deadProgram, fragileProgram } from "./program.ts";

function installCommand(vault: Vault, { host, root }: Connection): string {
  const command = ownCommand(vault, "install", "--host", host, ...(root ? ["--project"] : []));
  return root ? `cd ${pathWord(root)} && ${command}` : command;
}

function differences(target: Target, changes: FileChange[], fix: string): Symptom[] {
  const guards = changes.length > 0 ? guardsOutOfStep(target, fix) : [];
  if (guards.length > 0) return guards;
  const outdated = outdatedFiles(target);
  return changes.map(({ path, backup }): Symptom => {
    const lack = outdated.get(path);
    if (lack) return { state: "note", found: `An earlier version wrote ${path}, and ${lack}.`, fix };
    if (backup === "make") return { state: "fail", found: `${path} lacks what install puts there.`, fix };
    const found = `${path} is not as install now leaves it: an earlier version wrote it, or it was edited.`;
    return { state: "fail", found, fix };
  });
}

function problemsOfFiles(target: Target, fix: string): Symptom[] {
  const dead = deadProgram(target.program);
  if (dead) return [{ state: "fail", found: dead, fix }];
  const { changes, faults } = planWiring({ wanted: [target] });
  const fragile = fragileProgram(target.program);
  return [
    ...faults.map(
      (fault): Symptom => ({ state: "fail", found: faultText(fault), fix: `Mend that line, then: ${fix}` }),
    ),
    ...differences(target, changes, fix),
    ...(fragile ? [{ state: "note", found: fragile, fix } as const] : []),
  ];
}

/** A project's other checkouts, in which a host that wants a folder of its own there loads no hook. */
function worktreesWithoutHooks(vault: Vault, connection: Connection): Symptom[] {
  const { host, root, repository } = connection;
  if (!root || !repository || !wiringOf(host).hooks?.isInMainCheckout) return [];
  const listed = join(repository, "worktrees");
  const worktrees = namesAt(listed).map((name) =>
    resolve(listed, name, textAt(listed, name, "gitdir")?.trim() ?? "", ".."),
  );
  return [mainCheckout(root, repository), ...worktrees]
    .filter((other) => existsSync(join(other, ".git")) && !existsSync(join(other, HOSTS[host].projectFolder)))
    .map((other) => ({
      state: "note",
      found: `It runs no hook in the worktree ${other}.`,
      fix: installCommand(vault, { ...connection, root: other }),
    }));
}

/** This command may be run by another Node than the one that was wired, which is no fault. */
function asWired(vault: Vault, connection: Connection): Target | undefined {
  const { program } = connection;
  return program && { connection, settings: vault.settings, program: { ...program, vault: vault.dir } };
}

function problemsOf(vault: Vault, connection: Connection, all: Connection[]): Symptom[] {
  const [target, fix] = [asWired(vault, connection), installCommand(vault, connection)];
  const unwired = canRunHooks(connection.host) ? guardsNeverWired(vault, fix) : [];
  const elsewhere = readsAnotherFolder(connection, all, fix);
  if (connection.by === "links") return [...unwired, ...elsewhere];
  const known = [
    ...(target ? problemsOfFiles(target, fix) : unwired),
    ...switchedOff(connection),
    ...worktreesWithoutHooks(vault, connection),
    ...elsewhere,
  ];
  return known.length > 0 ? known : goneSilent(vault, connection, target && additionsFor(target)[0]?.file, fix);
}

/** No more than was checked. */
function whatHolds(vault: Vault, connection: Connection): string {
  const { host, root, by } = connection;
  const where = root ? `, for ${root}` : "";
  if (by === "links") return `Gets links only${where}.`;
  const [target, last, { mcpServer, plugin }] = [asWired(vault, connection), lastHookRun(vault, host), wiringOf(host)];
  const ran = last ? `A hook last ran at ${timestamp(last)}.` : "No run of a hook is on record yet.";
  if (!target) return `It was connected by the plugin, or by a hook of yours. ${ran}`;
  const theirs = fileWithTheirServer(target);
  if (theirs) return `Hooks are wired${where}. The MCP server in ${theirs} is your own, and was not checked. ${ran}`;
  return `Hooks ${mcpServer || plugin ? "and the MCP server " : ""}are wired${where}. ${ran}`;
}

export function checkWiring(vault: Vault, { connections }: MachineRecord): Diagnosis[] {
  if (connections.length === 0) {
    return [{ check: "wiring", state: "fail", found: "No agent is connected.", fix: ownCommand(vault, "install") }];
  }
  const present = connections.filter(({ root }) => !root || existsSync(root));
  const left = detectHosts().filter((host) => !connections.some((connection) => connection.host === host));
  return [
    ...present.flatMap((connection) =>
      orOk(HOSTS[connection.host].title, problemsOf(vault, connection, connections), whatHolds(vault, connection)),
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
