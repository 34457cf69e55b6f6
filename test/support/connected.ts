import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { CLI, machine, preload } from "./machine.ts";
import { runBuilt, runDetached } from "./warm-node.ts";

export const HOOK = join(CLI, "..", "wellworn-hook.cjs");

/** The detached scans and reviews that hooks have started for this vault. */
export function scansOf(vault) {
  const commands = execFileSync("ps", ["-A", "-ww", "-o", "args="], { encoding: "utf8" }).split("\n");
  return commands.filter((command) => command.includes(`.worker.js ${vault} `));
}

/** In the warm Node, the scans that hooks started run only now, one at a time. A `COLD` test waits for real processes. */
export function scansEnded(vault) {
  runDetached();
  return vi.waitFor(() => expect(scansOf(vault)).toEqual([]), { timeout: 60_000, interval: 100 });
}

/** A machine with a project called shop, and a PATH on which there is no agent. */
export function desk(extraEnv = {}) {
  const base = machine(extraEnv);
  const { home, env } = base;
  const bin = join(home, "bin");
  mkdirSync(bin);
  symlinkSync(execFileSync("which", ["git"], { encoding: "utf8" }).trim(), join(bin, "git"));
  env.PATH = bin;
  onTestFinished(() => scansEnded(base.vault));
  let sessions = 0;

  function gitIn(cwd, ...args) {
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    return execFileSync("git", [...identity, ...args], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
  }
  function addProject(name) {
    const root = join(home, name);
    mkdirSync(root, { recursive: true });
    gitIn(root, "init", "--quiet");
    gitIn(root, "commit", "--quiet", "--allow-empty", "--message=Begin");
    return root;
  }
  const project = addProject("shop");

  /** Runs the hook as a host would. It must exit 0 and print nothing but JSON, which is returned. */
  function fire(input, { host = "claude-code", args = [] } = {}) {
    const event = { session_id: `session-${++sessions}`, cwd: project, ...input };
    const options = { cwd: project, env, input: JSON.stringify(event) };
    const { status, stdout, stderr } = runBuilt([HOOK, "--host", host, ...args], options);
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    return stdout === "" ? undefined : JSON.parse(stdout);
  }
  return {
    ...base,
    project,
    addProject,
    gitIn,
    fire,
    /** SessionStart, and the scan that it starts. */
    async start(input = {}, options = {}) {
      const reply = fire({ hook_event_name: "SessionStart", source: "startup", ...input }, options);
      await scansEnded(base.vault);
      return reply;
    },
    install: (...args) => base.run("install", "--yes", ...(args.length > 0 ? args : ["--host", "claude-code"])),
    /** Every path in the home outside the vault, with each file's bytes. */
    snapshot() {
      const entries = readdirSync(home, { recursive: true, withFileTypes: true })
        .map((entry) => [join(entry.parentPath, entry.name), entry])
        .filter(([path]) => !path.startsWith(base.vault));
      return Object.fromEntries(entries.map(([path, entry]) => [path, entry.isFile() && readFileSync(path, "latin1")]));
    },
  };
}

/** Makes the machine's processes believe that this many days have passed. */
export function skipDays({ home, env, write }, days) {
  const file = join(home, "clock.cjs");
  write(file, `const { now } = Date;\nDate.now = () => now() + ${days} * 86_400_000;\n`);
  preload(env, file);
}
