// The package as people get it, with nothing of the checkout near it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, globSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { expect, inject, onTestFinished, test } from "vitest";
import { desk, scansEnded } from "../support/connected.ts";
import { saveReleases } from "../support/release.ts";

const { installs, tarball, npm, nodes } = inject("package");
const CHECKOUT = resolve(import.meta.dirname, "../..");

const STARTS = {
  ...Object.fromEntries(Object.entries(installs).map(([way, { bin }]) => [way, [bin]])),
  npx: ["node", join(dirname(npm), "npx-cli.js"), "--yes", "--offline", `file:${tarball}`],
};

/** An empty home whose PATH has git, a shell and this Node. */
function homeWith(node, [program, ...words]) {
  const m = desk();
  symlinkSync(node, join(m.home, "bin/node"));
  symlinkSync("/bin/sh", join(m.home, "bin/sh"));
  const options = { cwd: m.home, env: m.env, encoding: "utf8" };
  function run(...args) {
    const { status, stdout, stderr } = spawnSync(program, [...words, ...args], options);
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  }
  async function serve() {
    const child = spawn(program, [...words, "site", "--port", "0", "--no-open"], { ...options, detached: true });
    onTestFinished(() => void process.kill(-child.pid));
    const [line] = await once(createInterface(child.stdout), "line");
    return /http:\S+/.exec(line)[0];
  }
  return { ...m, run, serve };
}

/** Root can write to a read-only folder, so the permissions alone would prove nothing. */
function changeTimes() {
  return globSync(join(installs.tarball.folder, "**")).map((path) => statSync(path).ctimeMs);
}

test.each(Object.keys(STARTS).flatMap((way) => nodes.map((node) => [way, node])))(
  "from the %s install, on %s, history becomes a skill that a hook links and the site shows",
  async (way, node) => {
    const m = homeWith(node, STARTS[way]);
    const untouched = changeTimes();
    expect(m.run("demo")).toContain("promote");
    saveReleases(m, 5, { folder: m.project });
    m.run("scan");
    const [{ name, action }] = JSON.parse(m.run("curate", "--json"));
    expect(action).toBe("promote");

    m.run("site", "--out", "exported");
    const exported = globSync("exported/**", { cwd: m.home }).map((path) => join(m.home, path));
    expect(m.read("../exported/index.html")).toContain(name);
    expect(exported.filter((path) => !(statSync(path).mode & 0o200))).toEqual([]);
    const url = await m.serve();
    expect(await (await fetch(url)).text()).toContain(name);
    expect((await fetch(`${url}assets/site.js`)).status).toBe(200);

    m.run("install", "--yes", "--host", "claude-code", "--starters", "hand-off-session");
    rmSync(join(m.home, ".npm"), { recursive: true, force: true });
    const { command } = JSON.parse(m.read("../.claude/settings.json")).hooks.SessionStart[0].hooks[0];
    const input = JSON.stringify({ hook_event_name: "SessionStart", session_id: "s", cwd: m.project });
    expect(spawnSync("sh", ["-c", command], { env: m.env, input }).status).toBe(0);
    await scansEnded(m.vault);
    expect(m.list("../shop/.claude/skills")).toEqual([name]);
    expect(m.list("../.claude/skills")).toEqual(["hand-off-session", "learn", "wellworn-recall", "wellworn-review"]);
    expect(m.has(".git/wellworn/hooks.log")).toBe(false);
    expect(changeTimes()).toEqual(untouched);
  },
  300_000,
);

test.each(Object.keys(installs))("the %s install is small, needs nothing, and names no folder of its build", (way) => {
  const { folder } = installs[way];
  const files = globSync(["**", ".claude-plugin/*"], { cwd: folder })
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile());
  expect(files.reduce((bytes, path) => bytes + statSync(path).blocks * 512, 0)).toBeLessThan(15_000_000);
  const { dependencies, scripts } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  expect(dependencies).toBeUndefined();
  expect(Object.keys(scripts).filter((name) => /^(?:pre|post)?install$/.test(name))).toEqual([]);
  expect(existsSync(join(folder, "node_modules"))).toBe(false);
  const builtIn = [`${CHECKOUT}/`, "_cacache"];
  expect(files.filter((path) => builtIn.some((place) => readFileSync(path, "utf8").includes(place)))).toEqual([]);
});

test("each bundled library has its licence beside it, and none of them limits reuse", () => {
  const { folder } = installs.git;
  const notices = globSync(join(folder, "dist/licenses/*")).map((path) => readFileSync(path, "utf8"));
  const headings = notices.map((text) => text.split("\n", 1)[0]);
  // One for each bundler: the command line's, the renderer's and the browser's.
  const names = headings.map((heading) => heading.split(" ", 1)[0]);
  expect(names).toEqual(expect.arrayContaining(["commander", "astro", "flexsearch"]));
  expect(notices[names.indexOf("commander")]).toContain("Permission is hereby granted");
  expect(
    headings.filter((heading) => !/, (?:MIT|ISC|BlueOak-1\.0\.0|BSD-[23]-Clause|Apache-2\.0|0BSD)\b/.test(heading)),
  ).toEqual([]);
});
