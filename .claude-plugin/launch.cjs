// What the plugin runs, with whichever Node the project has on its PATH. Installed from the git repository it has no
// `dist/`, since hosts run no build scripts.
const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");

const root = join(__dirname, "..");
const hook = join(root, "dist", "wellworn-hook.cjs");
const isServer = process.argv[2] === "mcp";

function obstacle() {
  if (!process.getBuiltinModule) {
    return `the plugin needs Node 22.3 or later, or Node 20 from 20.19 on, and this project has ${process.version}. Hooks from \`wellworn install\` bring their own.`;
  }
  if (existsSync(hook)) return undefined;
  const folder = process.platform === "win32" ? `"${root}"` : `'${root.replaceAll("'", "'\\''")}'`;
  return `the plugin came as source code, and does nothing until it is built: npm ci --prefix ${folder}`;
}

const reason = obstacle();
if (!reason) {
  if (isServer) import("../dist/wellworn.js");
  else require(hook);
} else if (isServer) {
  console.error(`wellworn: ${reason}`);
  process.exitCode = 1;
} else if (/"hook_event_name":\s*"SessionStart"/.test(readFileSync(0, "utf8"))) {
  console.log(JSON.stringify({ systemMessage: `Wellworn: ${reason}` }));
}
