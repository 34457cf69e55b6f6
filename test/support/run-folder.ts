// Runs once around all test files, and gives them a temporary folder with a place for the bytecode of the build.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const MEMORY = "/dev/shm";
const ROOM_NEEDED = 1024 ** 3;

/** A container often has a small one, or one from which no script may be run. */
function isMemoryUsable() {
  if (process.platform !== "linux" || !existsSync(MEMORY)) return false;
  const { bavail, bsize } = statfsSync(MEMORY);
  return bavail * bsize > ROOM_NEEDED && !/ \/dev\/shm .*noexec/.test(readFileSync("/proc/mounts", "utf8"));
}

export default function setup({ name }) {
  // Every commit waits for the disk, which only the fault runs care about.
  const folder = mkdtempSync(join(name === "unit" && isMemoryUsable() ? MEMORY : tmpdir(), "wellworn-"));
  mkdirSync(join(folder, "code"));
  Object.assign(process.env, { WELLWORN_TEST_TMPDIR: folder, WELLWORN_TEST_CODE_CACHE: join(folder, "code") });
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
