// What a run leaves behind, in a form that two runs can be compared by.
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { expect } from "vitest";

const TRIPWIRE = join(import.meta.dirname, "tripwire.cjs");
const UNCOMPARED = /\.wellworn\/\.(git|cache)(\/|$)|\.live\/\.index\.json$|(^|\/)remote\.git\//;
const NOW = Date.now();

/** The environment of a process whose clock stands still. */
export function wired({ env }, plan = {}) {
  return { ...env, NODE_OPTIONS: `--require "${TRIPWIRE}"`, TRIPWIRE: JSON.stringify({ now: NOW, ...plan }) };
}

export function expectSound(m) {
  m.git("fsck", "--strict", "--no-dangling");
  expect(m.git("status", "--porcelain")).toBe("");
}

function contentOf(entry, path) {
  if (entry.isSymbolicLink()) return `link to ${readlinkSync(path)}`;
  return entry.isFile() ? readFileSync(path, "utf8") : "folder";
}

/** Every file, link and folder of the home, and the vault's commits. */
export function outcome(m) {
  expectSound(m);
  const files = readdirSync(m.home, { recursive: true, withFileTypes: true }).flatMap((entry) => {
    const path = join(entry.parentPath, entry.name);
    return UNCOMPARED.test(path) ? [] : [[relative(m.home, path), contentOf(entry, path)]];
  });
  return { files: Object.fromEntries(files), commits: m.git("log", "--topo-order", "--format=%s").split("\n") };
}
