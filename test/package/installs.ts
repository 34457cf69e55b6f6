// Installs the package outside the checkout in each way that the README gives. Only npm sees this machine's
// environment, which it needs to reach its registry; the tests run the product without it.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const ROOT = resolve(import.meta.dirname, "../..");
const { npm_execpath: NPM, npm_node_execpath: SYSTEM_NODE } = process.env;

function run(cwd, program, ...args) {
  // The checkout's own tools, and the Node that it builds with, would hide that an install lacks them.
  const PATH = process.env.PATH.split(delimiter).filter((folder) => !folder.includes("node_modules"));
  const env = { ...process.env, PATH: PATH.join(delimiter) };
  return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
}

function npm(cwd, ...args) {
  return run(cwd, SYSTEM_NODE, NPM, ...args, "--no-audit", "--no-fund", "--prefer-offline");
}

/** A repository of the checkout as it is now, committed or not. */
function snapshot(folder) {
  const files = run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(folder, file));
  }
  const settings = [
    "user.name=Test",
    "user.email=test@example.com",
    "commit.gpgsign=false",
    "core.hooksPath=/dev/null",
  ];
  for (const args of [["init"], ["add", "."], ["commit", "--message=Snapshot"]]) {
    run(folder, "git", ...settings.flatMap((setting) => ["-c", setting]), ...args);
  }
  return `git+${pathToFileURL(folder)}`;
}

function installInto(project, source) {
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  npm(project, "install", source);
  return { bin: join(project, "node_modules/.bin/wellworn"), folder: join(project, "node_modules/wellworn") };
}

export default function setup({ provide }) {
  if (!NPM) throw new Error("start these tests with `npm run test:package`");
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "wellworn-package-")));
  function remove() {
    run(scratch, "chmod", "-R", "u+w", ".");
    rmSync(scratch, { recursive: true });
  }
  try {
    const tarball = join(scratch, npm(ROOT, "pack", "--silent", "--ignore-scripts", "--pack-destination", scratch));
    const [repository, prefix] = [snapshot(join(scratch, "repository")), join(scratch, "global")];
    const installs = {
      tarball: installInto(join(scratch, "read only"), tarball),
      git: installInto(join(scratch, "project"), repository),
      "global git": { bin: join(prefix, "bin/wellworn"), folder: join(prefix, "lib/node_modules/wellworn") },
    };
    run(scratch, "chmod", "-R", "a-w", "read only");
    // Over an earlier version, as an upgrade is.
    for (const source of [tarball, repository]) npm(scratch, "install", "--global", "--prefix", prefix, source);
    provide("package", { installs, tarball, npm: NPM, nodes: [...new Set([SYSTEM_NODE, process.execPath])] });
  } catch (error) {
    remove();
    throw error;
  }
  return remove;
}
