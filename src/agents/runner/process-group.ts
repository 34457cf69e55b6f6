// Runs a program so that nothing it started outlives it, whether it ends, hangs, or we are interrupted or killed.
import { type ChildProcess, spawnSync } from "node:child_process";
import { spawn } from "cross-spawn";

const MAX_OUTPUT = 32 * 1024 * 1024;
/** Hosts put their shell commands into groups of their own, and end those only when they are asked to stop. */
const GRACE_MS = 2000;
export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const IS_WINDOWS = process.platform === "win32";

export interface GroupOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  input: string;
  timeoutMs: number;
  /** For a person's own command, which may mean to leave work going on once it has ended by itself. */
  leavesChildren?: boolean;
}

export interface GroupResult {
  status: number | null;
  stdout: string;
  stderr: string;
  /** Why it was stopped, if it did not end by itself. */
  stopped?: "timeout" | "interrupt" | "flood";
}

function signalGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    if (IS_WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore", windowsHide: true });
    else process.kill(-pid, signal);
  } catch {
    // The group is gone already.
  }
}

/** A process that is killed outright runs no clean-up. This one outlives it, and notices when its input closes. */
function startWatchdog(pid: number): ChildProcess {
  const script = `read _; kill -TERM -${pid}; /bin/sleep ${GRACE_MS / 1000}; kill -KILL -${pid}`;
  return spawn("/bin/sh", ["-c", script], { detached: true, stdio: ["pipe", "ignore", "ignore"] }).on(
    "error",
    () => {},
  );
}

export function runGroup(program: string, args: string[], options: GroupOptions): Promise<GroupResult> {
  const { cwd, env, input, timeoutMs } = options;
  const child = spawn(program, args, { cwd, env, detached: !IS_WINDOWS, windowsHide: true });
  const watchdog = child.pid && !IS_WINDOWS && !options.leavesChildren ? startWatchdog(child.pid) : undefined;
  const result: GroupResult = { status: null, stdout: "", stderr: "" };
  const timers = [setTimeout(() => stop("timeout"), timeoutMs)];

  const kill = (): void => signalGroup(child.pid, "SIGKILL");
  const interrupt = (): void => stop("interrupt");
  function stop(reason: GroupResult["stopped"]): void {
    if (result.stopped) return;
    result.stopped = reason;
    signalGroup(child.pid, "SIGTERM");
    timers.push(setTimeout(kill, GRACE_MS));
  }
  for (const signal of SIGNALS) process.on(signal, interrupt);
  process.on("exit", kill);

  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.setEncoding("utf8").on("data", (chunk: string) => {
      if (result[name].length > MAX_OUTPUT) stop("flood");
      else result[name] += chunk;
    });
  }
  // A program that fails early does not read its input.
  child.stdin?.on("error", () => {}).end(input);

  return new Promise<GroupResult>((resolve, reject) => {
    child.on("error", reject);
    child.on("close", () => resolve(result));
    child.on("exit", (status) => {
      result.status = status;
      for (const timer of timers) clearTimeout(timer);
      if (!IS_WINDOWS && (result.stopped || !options.leavesChildren)) kill();
      // A daemon that left the group may still hold the pipes.
      timers.push(setTimeout(() => resolve(result), GRACE_MS));
    });
  }).finally(() => {
    for (const timer of timers) clearTimeout(timer);
    for (const signal of SIGNALS) process.off(signal, interrupt);
    process.off("exit", kill);
    watchdog?.kill("SIGKILL");
    child.stdout?.destroy();
    child.stderr?.destroy();
  });
}
