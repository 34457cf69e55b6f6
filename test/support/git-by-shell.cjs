// Node starts a program by copying itself, which in the warm Node costs as much as git's own work. A shell that stays
// is small, so it starts the vault's git instead, with the same arguments, folder, environment and input.
const { spawn } = require("node:child_process");
const { closeSync, existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { openPipe, receive } = require("./pipes.cjs");

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** A limit, and each way of failing to start, are left to Node. */
function isPlain(program, args, { cwd, env, input, timeout, maxBuffer, windowsHide, ...others } = {}) {
  if (program !== "git" || timeout || maxBuffer !== Infinity || Object.keys(others).length > 0) return false;
  const hasGit = env?.PATH?.split(":").some((folder) => existsSync(join(folder, "git")));
  const fitsShell = !args.join().includes("\0") && Object.keys(env ?? {}).every((name) => /^[A-Z_]\w*$/i.test(name));
  return hasGit && fitsShell && existsSync(cwd);
}

/** Returns a stand-in for `spawnSync`, which keeps its files in `folder`. A signal shows only in the status. */
exports.withGitByShell = (spawnSync, folder) => {
  const [scripts, statuses] = ["scripts", "statuses"].map((name) => openPipe(join(folder, name)));
  spawn("/bin/sh", { env: {}, stdio: [scripts.read, statuses.write, "ignore"] }).unref();
  for (const end of [scripts.read, statuses.write]) closeSync(end);
  const [stdin, stdout, stderr] = ["git-in", "git-out", "git-err"].map((name) => join(folder, name));

  return (program, args, options) => {
    if (!isPlain(program, args, options)) return spawnSync(program, args, options);
    const { cwd, env, input = "" } = options;
    const variables = Object.entries(env).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`));
    writeFileSync(stdin, input);
    const git = `export ${variables.map(quoted).join(" ")} && exec git ${args.map(quoted).join(" ")}`;
    const files = `<${quoted(stdin)} >${quoted(stdout)} 2>${quoted(stderr)}`;
    writeFileSync(scripts.write, `(cd ${quoted(cwd)} && ${git}) ${files}; echo $?\n`);
    return { status: receive(statuses.read), signal: null, stdout: readFileSync(stdout), stderr: readFileSync(stderr) };
  };
};
