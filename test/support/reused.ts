import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { scansEnded } from "./connected.ts";

/** Returns a function that puts a folder back as it is now, at the same path. */
export function checkpoint(folder) {
  const copy = join(mkdtempSync(join(tmpdir(), "checkpoint-")), "copy");
  execFileSync("cp", ["-a", folder, copy]);
  return () => {
    rmSync(folder, { recursive: true, maxRetries: 5 });
    execFileSync("cp", ["-a", copy, folder]);
  };
}

/** Every home and remote that `build` makes then lies in `folder`. */
function buildIn(folder, build) {
  const outside = process.env.TMPDIR;
  process.env.TMPDIR = folder;
  try {
    return build();
  } finally {
    process.env.TMPDIR = outside;
  }
}

function restorerOf(scene, folder) {
  const putBack = checkpoint(folder);
  const machines = [scene, ...Object.values(scene)].filter((one) => one?.env).map((one) => [one, { ...one.env }]);
  return () => {
    putBack();
    for (const [{ env, fire, vault }, saved] of machines) {
      for (const name of Object.keys(env)) delete env[name];
      Object.assign(env, saved);
      if (fire) onTestFinished(() => scansEnded(vault));
    }
    return scene;
  };
}

/**
 * Runs a set-up once for a test file, and gives each later test the same machines with their files and environment
 * put back. A call with arguments, or a second call in one test, builds anew. `build` returns a machine or an object
 * with machines, and may neither keep state in variables nor call another such set-up.
 */
export function reused(build) {
  let [folder, lastTest, restore] = ["", "", undefined];
  return (...args) => {
    const { currentTestName } = expect.getState();
    if (args.length > 0 || currentTestName === lastTest) return build(...args);
    lastTest = currentTestName;
    if (restore && existsSync(folder)) return restore();
    [folder, restore] = [mkdtempSync(join(tmpdir(), "set-up-")), undefined];
    const keep = (scene) => {
      restore = restorerOf(scene, folder);
      return scene;
    };
    const built = buildIn(folder, build);
    return built instanceof Promise ? built.then(keep) : keep(built);
  };
}
