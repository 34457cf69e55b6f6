import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect } from "vitest";
import { NODE, QUICK_START, runBuilt } from "./warm-node.ts";

export const CLI = resolve(import.meta.dirname, "../../dist/wellworn.js");
export { NODE };

/** Makes each Node that is started with this environment run a file first. */
export function preload(env, file) {
  env.NODE_OPTIONS = `${env.NODE_OPTIONS ?? ""} --require "${file}"`;
}

export function expectOneLine({ status, stderr }, text) {
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/^wellworn: .*\n$/) });
  expect(stderr).toContain(text);
}

let emptyVault = "";

/** A new vault names neither its machine nor its folder, so one serves all the tests of a worker. */
function copyEmptyVault(vault) {
  if (!existsSync(emptyVault)) {
    emptyVault = join(mkdtempSync(join(process.env.WELLWORN_TEST_TMPDIR ?? process.env.HOME, "empty-")), "vault");
    machine().run("curate", "--vault", emptyVault);
    // A vault that a test makes within this second would have the very same first commit.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1010 - (Date.now() % 1000));
  }
  execFileSync("cp", ["-a", emptyVault, vault]);
}

/** An empty home in which the built CLI runs. Relative paths are inside its vault. */
export function machine(extraEnv = {}, node = NODE) {
  const home = mkdtempSync(join(tmpdir(), "home-"));
  const vault = join(home, ".wellworn");
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: tmpdir(), TZ: "UTC", ...QUICK_START, ...extraEnv };

  function attempt(args, options = {}) {
    // `wellworn hook` may load the hook as an ES module, which Node evaluates only once.
    return runBuilt([CLI, ...args], { node, cwd: home, env, cold: args.includes("hook"), ...options });
  }
  function run(...args) {
    const { status, stdout, stderr } = attempt(args);
    if (status !== 0) throw new Error(`wellworn ${args.join(" ")} exited ${status}\n${stdout}${stderr}`);
    return stdout;
  }
  function createVault() {
    // A clock of its own, or a vault elsewhere, would give other files.
    const isUsual = env.NODE_OPTIONS === QUICK_START?.NODE_OPTIONS && !env.WELLWORN_VAULT && !existsSync(vault);
    if (isUsual) copyEmptyVault(vault);
    else run("curate");
  }
  function git(...args) {
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    return execFileSync("git", [...identity, ...args], { cwd: vault, env, encoding: "utf8", stdio: "pipe" }).trim();
  }
  return {
    home,
    vault,
    env,
    attempt,
    run,
    git,
    createVault,
    json: (...args) => JSON.parse(run(...args, "--json")),
    subjects: () => git("log", "--format=%s").split("\n"),
    has: (path) => existsSync(resolve(vault, path)),
    read: (path) => readFileSync(resolve(vault, path), "utf8"),
    list: (path) => (existsSync(resolve(vault, path)) ? readdirSync(resolve(vault, path)).sort() : []),
    write(path, content) {
      mkdirSync(dirname(resolve(vault, path)), { recursive: true });
      writeFileSync(resolve(vault, path), content);
    },
  };
}
