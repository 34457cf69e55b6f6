// The process that warm-node.ts starts. It runs the built programs one after another, each with its own arguments,
// folder, environment and input. The bundle is evaluated anew each time, so no command inherits another's state. Only
// V8's compiled code is kept, and a few libraries.
const childProcess = require("node:child_process");
const { closeSync, createReadStream, openSync, readFileSync } = require("node:fs");
const Module = require("node:module");
const os = require("node:os");
const { dirname, join } = require("node:path");
const { withGitByShell } = require("./git-by-shell.cjs");
const { receive, send } = require("./pipes.cjs");

const DIST = join(__dirname, "../../dist");
const [REQUESTS, REPLIES] = [3, 4];
/** Libraries that read nothing from their surroundings, and run faster for staying. */
const STATELESS = /\/(acorn|unbash|yaml|zod)-\w{8}\.js$/;
const { now } = Date;
const { spawn } = childProcess;
const loadFile = Module._extensions[".js"];
const compiled = new Map();
const threads = [];
const detached = [];

/** Node's own loader compiles it, since nothing else can give a file its `import()`. */
function asFunction(filename) {
  const source = readFileSync(filename, "utf8").replace(/^#!.*/, "");
  const holder = new Module(filename);
  holder._compile(`module.exports = function (exports, require, module) {${source}\n}`, filename);
  const run = holder.exports;
  return (module) => run.call(module.exports, module.exports, (id) => module.require(id), module);
}

Module._extensions[".js"] = (module, filename) => {
  if (dirname(filename) !== DIST) return loadFile(module, filename);
  if (!compiled.has(filename)) compiled.set(filename, asFunction(filename));
  compiled.get(filename)(module);
};

// What a hook starts in the background is handed to the test, which has it run here when it waits for it.
childProcess.spawn = (program, args, options) => {
  if (!options?.detached || !args[0]?.endsWith(".worker.js")) return spawn(program, args, options);
  detached.push({ args, cwd: options.cwd, env: { ...(options.env ?? process.env) } });
  return { unref() {} };
};
childProcess.spawnSync = withGitByShell(childProcess.spawnSync, process.argv[2]);
// It could not be raised again.
os.setPriority = () => {};

function setEnvironment(env) {
  for (const name of Object.keys(process.env)) if (env[name] === undefined) delete process.env[name];
  for (const [name, value] of Object.entries(env)) {
    if (value !== undefined && process.env[name] !== value) process.env[name] = value;
  }
}

function setInput(path) {
  // A file is opened under the lowest free number.
  closeSync(0);
  openSync(path, "r");
  let stream;
  const get = () => (stream ??= createReadStream("", { fd: 0, autoClose: false }));
  Object.defineProperty(process, "stdin", { configurable: true, get });
}

/** Returns a function that takes off the listeners that were added since. */
function markListeners(emitter) {
  const all = () => emitter.eventNames().flatMap((name) => emitter.listeners(name).map((one) => [name, one]));
  const known = new Set(all().map(([, listener]) => listener));
  return () => {
    for (const [name, listener] of all()) if (!known.has(listener)) emitter.off(name, listener);
  };
}

function runNext() {
  const request = receive(REQUESTS);
  if (!request) return;
  const { args, cwd, env, input, clock } = request;
  process.chdir(cwd);
  setEnvironment(env);
  setInput(input);
  process.argv = [process.execPath, ...args];
  process.once("beforeExit", finish);
  if (clock) Module._load(clock, null);
  Module._load(args[0], null);
}

function reply(status, hasEnded) {
  send(REPLIES, { status, hasEnded, detached: detached.splice(0) });
}

/** The event loop is empty, which is when a process of its own would have ended. */
async function finish() {
  // Besides the one below, which then replies.
  if (process.listenerCount("exit") > 1) return;
  await Promise.all(threads.splice(0).map((thread) => thread.terminate()));
  reply(process.exitCode ?? 0, false);
  for (const unlisten of marks) unlisten();
  for (const filename of Object.keys(require.cache)) if (!STATELESS.test(filename)) delete require.cache[filename];
  process.exitCode = undefined;
  Date.now = now;
  setImmediate(runNext);
}

process.on("worker", (thread) => threads.push(thread));
process.on("exit", (status) => reply(status, true));
const marks = [process, process.stdout, process.stderr].map(markListeners);
runNext();
