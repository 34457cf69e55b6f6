// Preloaded into the product. It stops the clock, so that two runs write the same bytes, and numbers the calls that
// change the disk. At the chosen one the process dies: before the call, halfway through a file, or while git is at work.
const childProcess = require("node:child_process");
const fs = require("node:fs");

const { now, log, at, gitMs } = JSON.parse(process.env.TRIPWIRE);
const { writeFileSync } = fs;
const { spawnSync } = childProcess;
const WRITES = "appendFile chmod copyFile cp link mkdir rename rm rmdir symlink unlink writeFile".split(" ");
const GIT_READS = /^(--version|cat-file|diff-tree|log|ls-files|ls-tree|merge-base|rev-list|rev-parse)$/;
const moments = [];

function watch(owner, name, describe, begin) {
  const original = owner[name];
  owner[name] = (...args) => {
    const moment = { what: describe(...args), ms: performance.now() };
    if (moment.what && moments.push(moment) - 1 === at) {
      begin(...args);
      process.kill(process.pid, "SIGKILL");
    }
    try {
      return original(...args);
    } finally {
      moment.ms = performance.now() - moment.ms;
    }
  };
}

function describeProgram(program, args) {
  const command = args.find((word, index) => word !== "-c" && args[index - 1] !== "-c");
  return program === "git" && !GIT_READS.test(command) && `git ${command}`;
}

const HALF_DONE = {
  writeFile: (path, content, options) => writeFileSync(path, content.slice(0, content.length / 2), options),
  copyFile: (_, to) => writeFileSync(to, ""),
};

Date.now = () => now;
for (const name of WRITES) watch(fs, `${name}Sync`, (path) => `${name} ${path}`, HALF_DONE[name] ?? (() => {}));
watch(childProcess, "spawnSync", describeProgram, (program, args, options) =>
  spawnSync(program, args, { ...options, timeout: gitMs, killSignal: "SIGKILL" }),
);
require("node:module").syncBuiltinESMExports();
if (log) process.on("exit", () => writeFileSync(log, JSON.stringify(moments)));
