// npm run test:hosts -- [FILE…]: installs the pinned clients, and runs the tests where loopback is the only network.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readText } from "../../src/vault/files.ts";

const here = import.meta.dirname;
const root = resolve(here, "../..");

function run(program, args, cwd) {
  const { status, error } = spawnSync(program, args, { cwd, stdio: "inherit" });
  if (error) console.error(`${program} could not be started. These tests need Linux, util-linux and iproute2.`);
  if (status !== 0) process.exit(status ?? 1);
}

const lock = readFileSync(join(here, "package-lock.json"), "utf8");
const installedLock = join(here, "node_modules", ".installed-lock.json");
if (!process.env.WELLWORN_TEST_CLIENTS && readText(installedLock) !== lock) {
  // `npm ci` refuses a lock file that lacks a platform's build, and OpenCode names one that cannot be had.
  run("npm", ["install", "--no-save", "--ignore-scripts", "--no-audit", "--no-fund"], here);
  writeFileSync(installedLock, lock);
}

const vitest = [process.execPath, join(root, "node_modules/vitest/vitest.mjs"), "run", "--project", "hosts"];
const withLoopback = ["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"];
run("unshare", ["--map-root-user", "--net", ...withLoopback, ...vitest, ...process.argv.slice(2)], root);
