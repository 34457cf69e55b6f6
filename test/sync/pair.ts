import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "vitest";
import { machine } from "../support/machine.ts";

export function bareRemote(...options) {
  const url = mkdtempSync(join(tmpdir(), "remote-"));
  const git = (...args) => execFileSync("git", args, { cwd: url, encoding: "utf8", stdio: "pipe" }).trim();
  git("init", "--bare", "--quiet", ...options);
  return { url, git, tip: () => git("for-each-ref", "--format=%(objectname)", "refs/heads") };
}

/** Every object of a repository, reachable or not. */
export function everything({ url, vault }) {
  const options = { cwd: url ?? vault, encoding: "latin1", maxBuffer: Number.POSITIVE_INFINITY };
  return execFileSync("git", ["cat-file", "--batch-all-objects", "--batch"], options);
}

/** Two machines that have never met, and an empty remote. */
export function pair() {
  const [a, b, remote] = [machine(), machine(), bareRemote()];
  // Two copied vaults, or two that are made in one second, would share their first commit.
  a.createVault();
  b.createVault = () => b.run("curate");
  const sync = (one) => one.json("sync", remote.url, "--yes");
  /** Returns the report of the machine that merged. */
  function meet(first = a, second = b) {
    sync(first);
    const report = sync(second);
    sync(first);
    for (const one of [a, b]) {
      expect(one.git("rev-parse", "HEAD")).toBe(remote.tip());
      expect(one.git("status", "--porcelain")).toBe("");
    }
    return report;
  }
  return { a, b, remote, sync, meet };
}
