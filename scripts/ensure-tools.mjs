// For `npm install --global git+…`, npm clones the repository and runs `npm install` in the clone. That inner run
// inherits --global: it fetches no build tools, and installs a link to the clone, which npm then deletes.
import { execSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";

const { INIT_CWD = ".", npm_config_global, npm_config_location, npm_config_global_prefix = "" } = process.env;
if (npm_config_global !== "true" && npm_config_location !== "global") process.exit(0);

if (!existsSync("node_modules/tsdown")) {
  const local = "--global=false --location=project --include=dev";
  execSync(`npm ci ${local} --ignore-scripts --no-audit --no-fund`, { stdio: ["ignore", "ignore", "inherit"] });
}

// `prepare` runs a second time, from the outer npm, just before that unpacks the package where the link now stands.
const here = realpathSync(".");
const isOuterRun = basename(here).startsWith("git-clone") && realpathSync(INIT_CWD) !== here;
const target = join(npm_config_global_prefix, process.platform === "win32" ? "" : "lib", "node_modules", "wellworn");
if (isOuterRun && existsSync(target) && lstatSync(target).isSymbolicLink() && realpathSync(target) === here) {
  unlinkSync(target);
  mkdirSync(target);
}
