// Whether what the hooks, the MCP server and the status line run can start.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { HOOK_SCRIPT, packageFolder } from "../../agents/own-command.ts";
import { NODE_PROBE, owningNode, versionFolder, WORKING_NODES } from "../../agents/wiring/launcher.ts";
import { launcherPath, type Program, spareFolder } from "../../agents/wiring/program.ts";
import { readText } from "../../vault/files.ts";

function hookIn(folder: string | undefined): string | undefined {
  return folder && readText(folder, "dist", HOOK_SCRIPT);
}

export function deadProgram(program: Program): string | undefined {
  const { node, folder } = program;
  if (!existsSync(node)) return `Its hooks run ${node}, which is gone.`;
  const spare = existsSync(owningNode(folder) ?? "") ? undefined : spareFolder(program);
  if (![folder, spare].some(hookIn)) return `Its hooks run ${join(folder, "dist", HOOK_SCRIPT)}, which is gone.`;
  const { stdout } = spawnSync(node, ["-e", NODE_PROBE], { encoding: "utf8", timeout: 10_000, windowsHide: true });
  return stdout ? undefined : `Its hooks run ${node}, which starts no Node that works (${WORKING_NODES}).`;
}

export function fragileProgram({ node, folder, vault }: Program): string | undefined {
  if (!hookIn(folder)) return `${folder} is gone, so its hooks run a copy of it, which no upgrade reaches.`;
  if (node !== launcherPath({ dir: vault }) && versionFolder(node))
    return `Its hooks run ${node}, which an upgrade of Node will remove.`;
  return hookIn(folder) === hookIn(packageFolder())
    ? undefined
    : `Its hooks run another version of Wellworn, in ${folder}.`;
}
