// What the plugin runs. Installed from the git repository it has no `dist/`, since hosts run no build scripts.
const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");

const root = join(__dirname, "..");
const hook = join(root, "dist", "wellworn-hook.cjs");
const isServer = process.argv[2] === "mcp";

if (existsSync(hook)) {
  if (isServer) import("../dist/wellworn.js");
  else require(hook);
} else {
  const folder = process.platform === "win32" ? `"${root}"` : `'${root.replaceAll("'", "'\\''")}'`;
  const message = `Wellworn: the plugin came as source code, and does nothing until it is built: npm ci --prefix ${folder}`;
  if (isServer) {
    console.error(message);
    process.exitCode = 1;
  } else if (/"hook_event_name":\s*"SessionStart"/.test(readFileSync(0, "utf8"))) {
    console.log(JSON.stringify({ systemMessage: message }));
  }
}
