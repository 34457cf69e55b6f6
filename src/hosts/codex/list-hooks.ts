// Codex trusts a hook by a hash of its own making, so only its app server can tell which hooks it would run.
import { homedir } from "node:os";
import { createInterface } from "node:readline";
import { spawn } from "cross-spawn";
import type { ListedHook, WiredFolder } from "../adapter.ts";
import { findProgram } from "../find-program.ts";
import { codex } from "./host.ts";

const TIME_LIMIT_MS = 10_000;

interface HookList {
  data: { hooks: { command?: string; enabled?: boolean; trustStatus?: string }[] }[];
}

function hooksIn({ data }: HookList): ListedHook[] {
  return data
    .flatMap(({ hooks }) => hooks)
    .map(({ command, enabled, trustStatus }) => ({
      command: command ?? "",
      isTrusted: trustStatus === "trusted" && enabled !== false,
    }));
}

export async function listHooks({ folder, root }: WiredFolder): Promise<ListedHook[] | undefined> {
  const program = findProgram(codex.program);
  if (!program) return undefined;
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
      if (id === 2) return hooksIn(result);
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
