// A throwaway home with the real clients, a project, and a scripted model for them to talk to.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { CLI, machine } from "../../support/machine.ts";
import { ALL_CLIENTS } from "./clients.ts";
import { startModel } from "./model.ts";

const TIME_LIMIT_MS = 90_000;

function requireIsolation() {
  const addresses = Object.values(networkInterfaces()).flat();
  if (addresses.some(({ internal }) => !internal)) throw new Error("start these tests with `npm run test:hosts`");
}

/** All names come first on the PATH, so that no other copy of a client can be started. */
function linkPrograms(bin) {
  mkdirSync(bin);
  symlinkSync(process.execPath, join(bin, "node"));
  for (const { name, program } of Object.values(ALL_CLIENTS)) {
    if (!existsSync(program)) throw new Error(`${program} is missing; run \`npm run test:hosts\``);
    symlinkSync(program, join(bin, name));
  }
}

/**
 * A `machine()` with more to it, for use inside one test. The model runs in this process, so whatever talks to it
 * must be started with `ask`, `exec` or `wellworn`, and not with the blocking `run`.
 */
export async function workstation() {
  requireIsolation();
  const model = await startModel();
  onTestFinished(model.close);
  const base = machine();
  const { home, env } = base;
  const [bin, temporary, project] = ["bin", "tmp", "shop"].map((name) => join(home, name));
  linkPrograms(bin);
  for (const folder of [temporary, project]) mkdirSync(folder);
  Object.assign(env, { PATH: `${bin}:/usr/bin:/bin`, TMPDIR: temporary });
  base.write(join(home, ".gitconfig"), "[user]\nname = Test\nemail = test@example.com\n");
  for (const client of Object.values(ALL_CLIENTS)) {
    Object.assign(env, client.env(model.url, temporary));
    for (const [path, content] of Object.entries(client.files(model.url))) base.write(join(home, path), content);
  }
  const projectGit = (...args) => execFileSync("git", args, { cwd: project, env, encoding: "utf8" }).trim();
  projectGit("init", "--quiet", "--initial-branch=main");
  projectGit("commit", "--quiet", "--allow-empty", "--message=Begin");

  /** Returns how it ended, and the requests that the model got meanwhile. */
  async function exec(program, args, { cwd = project, input = "", timeout = TIME_LIMIT_MS } = {}) {
    const before = model.requests.length;
    const child = spawn(program, args, { cwd, env: { ...env, PWD: cwd }, timeout });
    child.stdin.on("error", () => {}).end(input);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { status, stdout, stderr, requests: model.requests.slice(before) };
  }

  return {
    ...base,
    model,
    project,
    projectGit,
    exec,
    wellworn: (args, options) => exec("node", [CLI, ...args], options),
    /** One headless session in which the model takes these steps. `requests` are those that offered tools. */
    async ask(host, prompt, steps = [], { args = [], cwd = project } = {}) {
      model.play(steps);
      const result = await exec(ALL_CLIENTS[host].name, ALL_CLIENTS[host].args(prompt, args), { cwd });
      if (result.status !== 0) throw new Error(`${host} exited ${result.status}\n${result.stdout}${result.stderr}`);
      return { ...result, requests: result.requests.filter(({ tools }) => tools.length > 0) };
    },
    /** A shell script that sessions can run by this name. */
    addProgram(name, script) {
      base.write(join(bin, name), `#!/bin/sh\n${script}\n`);
      chmodSync(join(bin, name), 0o755);
    },
  };
}
