// Codex skips a hook that the person has not trusted, without a word. Only Codex can tell whether a hash still holds.
import { homedir } from "node:os";
import { createInterface } from "node:readline";
import { spawn } from "cross-spawn";
import type { Connection, MachineRecord } from "../../agents/connections.ts";
import { HOOK_SCRIPT } from "../../agents/own-command.ts";
import { findProgram } from "../../hosts/find-program.ts";
import type { Diagnosis, Symptom } from "./diagnosis.ts";

const TIME_LIMIT_MS = 10_000;
const FIX = "Start `codex`, and trust Wellworn's hooks when it asks, or under /hooks.";

interface ListedHook {
  command?: string;
  enabled?: boolean;
  trustStatus?: string;
}

async function listHooks(program: string, { folder, root }: Connection): Promise<ListedHook[] | undefined> {
  const env = root ? process.env : { ...process.env, CODEX_HOME: folder };
  const server = spawn(program, ["app-server"], { env, stdio: ["pipe", "pipe", "ignore"], timeout: TIME_LIMIT_MS });
  const { stdin, stdout } = server.on("error", () => server.stdout?.destroy());
  if (!stdin || !stdout) return undefined;
  const send = (message: object): boolean => stdin.write(`${JSON.stringify(message)}\n`);
  stdin.on("error", () => {});
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "wellworn", version: "1" } } });
  try {
    for await (const line of createInterface({ input: stdout })) {
      const { id, result } = JSON.parse(line);
      if (id === 2) return result.data.flatMap(({ hooks }: { hooks: ListedHook[] }) => hooks);
      if (id !== 1) continue;
      send({ method: "initialized" });
      send({ id: 2, method: "hooks/list", params: { cwds: [root ?? homedir()] } });
    }
  } catch {
    // A version that answers otherwise is one that cannot be asked.
  } finally {
    stdin.end();
    server.kill();
  }
  return undefined;
}

async function trustOf(connection: Connection): Promise<Symptom> {
  const program = findProgram("codex");
  const hooks = program && (await listHooks(program, connection));
  if (!hooks) return { state: "note", found: "Codex could not be asked whether it trusts the hooks.", fix: FIX };
  const ours = hooks.filter(({ command }) => command?.includes(HOOK_SCRIPT));
  const skipped = ours.filter(({ trustStatus, enabled }) => trustStatus !== "trusted" || enabled === false);
  if (ours.length === 0)
    return { state: "fail", found: "Codex does not load the hooks.", fix: `Trust the project. ${FIX}` };
  if (skipped.length === 0) return { state: "ok", found: "Codex trusts the hooks." };
  return {
    state: "fail",
    found: `Codex skips ${skipped.length} of ${ours.length} hooks until you trust them.`,
    fix: FIX,
  };
}

export function checkCodexTrust(_: unknown, { connections }: MachineRecord): Promise<Diagnosis[]> {
  const wired = connections.filter(({ host, by }) => host === "codex" && by === "install");
  return Promise.all(wired.map(async (connection) => ({ check: "Codex trust", ...(await trustOf(connection)) })));
}
