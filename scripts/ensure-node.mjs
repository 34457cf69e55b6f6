// The product runs on Node 20, but Astro and vitest need a newer one to build and test it.
// On an older Node this puts a current one on the PATH of npm's scripts, and nowhere else.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";

const [major, minor] = process.versions.node.split(".").map(Number);
if (major >= 24 || (major === 22 && minor >= 23)) process.exit(0);

const prefix = resolve("node_modules/.build-node");
if (!existsSync(`${prefix}/bin/node`)) {
  const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge"];
  const { status } = spawnSync("micromamba", [...args, "nodejs=24"], { stdio: ["ignore", "ignore", "inherit"] });
  if (status !== 0) {
    console.error(
      `Building Wellworn needs Node 22.23 or later, and this is ${process.version}. ` +
        "Install Node 24 (or micromamba, which fetches it for this folder alone) and run the command again.",
    );
    process.exit(1);
  }
}
mkdirSync("node_modules/.bin", { recursive: true });
rmSync("node_modules/.bin/node", { force: true });
symlinkSync("../.build-node/bin/node", "node_modules/.bin/node");
